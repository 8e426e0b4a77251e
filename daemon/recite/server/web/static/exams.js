// A subject's exam: how the student stands for it, and setting its day.

import { action, api, counted, dialog, element, field, figure } from "./page.js";
import { dayName, inDays, percent, sentenceCase } from "./wording.js";

export function examFigures(exam) {
  const { date, days_left: days, recall, recall_with_plan: withPlan, unseen_topics: unseen } = exam;
  return [
    element(
      "dl",
      { className: "figures" },
      figure(sentenceCase(inDays(days)), `Exam on ${dayName(date)}`),
      recall !== null && figure(percent(recall), days ? "remembered then, if you stop now" : "remembered today"),
      withPlan !== null && days > 0 && figure(percent(withPlan), "with the plan and the questions so far"),
      withPlan !== null && days > 0 && figure(counted(exam.questions_per_day, "question"), `a day on average, about ${counted(exam.minutes_per_day, "minute")}`),
    ),
    unseen.length > 0 && element("p", { className: "muted small" }, `${unseen.length} of ${counted(exam.topics, "topic")} still to be seen.`),
  ];
}

/** Resolves when the dialog has closed. */
export function askForExam(subject, exam, today) {
  const send = (date) => api("exams", { subject, date });
  const day = element("input", { name: "date", type: "date", required: true, min: today, max: "9999-12-31", value: exam?.date ?? "" });
  const clear = action(() => send(null).then(() => day.closest("dialog").close()));
  return dialog({
    title: `Exam in ${subject}`,
    confirm: "Save",
    judged: day,
    content: [
      field("Day", day, "Recite writes questions for the topics that have none, where it can. It plans for you to see every question before then, and ends with a final pass."),
      exam && element("div", {}, element("button", { type: "button", className: "danger small", onclick: clear }, "Clear the exam")),
    ],
    submit: ({ date }) => send(date),
  });
}
