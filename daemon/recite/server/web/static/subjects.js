// Subjects are compared as `Subject` compares them in Python.

// Going through capitals folds "ß" and "ς" too.
const key = (name) => name?.trim().normalize().toUpperCase().toLowerCase();

export const isSameSubject = (one, other) => key(one) === key(other);
