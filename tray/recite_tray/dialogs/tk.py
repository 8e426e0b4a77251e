"""The dialog on Linux and Windows: a small Tk window that stays above the others."""

import json
import sys
import tkinter as tk
from functools import partial
from tkinter import font, ttk

import psutil

_PAPER, _INK, _ACCENT = "#fbfaf7", "#23262e", "#1c7067"
_TRAY_CHECK_MS = 2000


class Dialog(tk.Tk):
    """A title, some text and a row of buttons, at the right of the screen."""

    def __init__(self, title: str, body: str, buttons: list[str]) -> None:
        super().__init__(className="ReciteDialog")
        self.withdraw()
        self.title("Recite")
        self.resizable(width=False, height=False)
        self.attributes("-topmost", True)
        self.configure(background=_PAPER, padx="14p", pady="12p")
        self._choose_look()
        ttk.Label(self, text=title, style="Title.TLabel", wraplength="280p").pack(anchor="w")
        ttk.Label(self, text=body, wraplength="280p").pack(anchor="w", pady=("4p", "12p"))
        for label in buttons:
            style = "Main.TButton" if label == buttons[0] else "TButton"
            button = ttk.Button(self, text=label, style=style, command=partial(self._answer, label))
            button.pack(side="left", padx=(0, "6p"))
        # On X11 it then takes the keyboard only once it is clicked, and not from a student typing.
        self.focusmodel("active")
        self.bind("<Button>", lambda _: self.focus_force())
        self.bind("<Escape>", lambda _: self.destroy())
        self.geometry(f"-24+{self.winfo_screenheight() // 4}")  # clear of notifications
        self.deiconify()

    def end_with(self, process: psutil.Process) -> None:
        """Windows ends the tray without warning, and the buttons would then do nothing."""
        if process.is_running():
            self.after(_TRAY_CHECK_MS, self.end_with, process)
        else:
            self.destroy()

    def _answer(self, label: str) -> None:
        print(label, flush=True)
        self.destroy()

    def _choose_look(self) -> None:
        usual = font.nametofont("TkDefaultFont")
        usual.configure(size=11)
        style = ttk.Style(self)
        style.theme_use("clam")  # the one that every system has and that takes colours
        style.configure("TLabel", background=_PAPER, foreground=_INK)
        style.configure("Title.TLabel", font=(usual.actual("family"), 12, "bold"))
        style.configure("TButton", relief="flat", width=-8)
        style.configure("Main.TButton", foreground=_PAPER)
        style.map("Main.TButton", background=[("active", _INK), ("!active", _ACCENT)])


def main() -> None:
    request = json.load(sys.stdin)
    dialog = Dialog(request["title"], request["body"], request["buttons"])
    if request["insistent"]:
        dialog.bell()
    dialog.end_with(psutil.Process(request["tray"]))
    dialog.mainloop()


if __name__ == "__main__":
    main()
