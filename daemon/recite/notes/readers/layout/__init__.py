"""From lines of text placed on pages, as PDF and OCR give them, to headings and paragraphs.

Distances are in ems of the text concerned. Unless a comment says otherwise, thresholds follow
typesetting custom, and were checked on output of Word, TeX, Google Slides and OneNote.
"""
