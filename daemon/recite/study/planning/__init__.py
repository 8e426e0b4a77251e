"""What is due and when: the schedule, the day's agenda, exams and what is studied."""
