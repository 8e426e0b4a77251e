// The dialog on macOS, in JavaScript for Automation. osascript prints what `run` returns.

ObjC.import("Foundation");

function run() {
  const input = $.NSFileHandle.fileHandleWithStandardInput.readDataToEndOfFile;
  const request = JSON.parse($.NSString.alloc.initWithDataEncoding(input, $.NSUTF8StringEncoding).js);
  // osascript itself shows it. Asking another application to would need the student's permission.
  const application = Application.currentApplication();
  application.includeStandardAdditions = true;
  if (request.insistent) {
    application.activate();
    application.beep();
  }
  // The main button goes on the right. None is the default, so a stray Return chooses nothing.
  const options = { withTitle: "Recite", buttons: request.buttons.reverse() };
  return application.displayDialog(`${request.title}\n\n${request.body}`, options).buttonReturned;
}
