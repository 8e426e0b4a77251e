"""The schema of progress.db."""

PROGRESS = (
    """
    CREATE TABLE answers (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        question_id INTEGER NOT NULL,
        at TEXT NOT NULL,
        text TEXT NOT NULL,
        verdict TEXT NOT NULL,
        p_correct REAL NOT NULL,
        is_second_try INTEGER NOT NULL,
        day TEXT NOT NULL,
        confident INTEGER,
        is_practice INTEGER NOT NULL,
        key TEXT NOT NULL,
        ticket TEXT
    );
    CREATE UNIQUE INDEX answers_by_ticket ON answers (ticket, is_second_try);
    CREATE INDEX answers_by_question ON answers (question_id);
    CREATE INDEX answers_by_time ON answers (at);
    CREATE INDEX answers_by_day ON answers (day);
    CREATE TABLE reviews (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        answer_id INTEGER NOT NULL REFERENCES answers,
        at TEXT NOT NULL,
        recalled INTEGER,
        judge TEXT,
        is_undo INTEGER NOT NULL
    );
    CREATE INDEX reviews_by_answer ON reviews (answer_id);
    CREATE VIEW standing_reviews AS
        SELECT answers.id, question_id, answers.at, text, recalled, judge, day, confident, key
        FROM answers JOIN reviews
        ON reviews.id = (SELECT max(id) FROM reviews WHERE answer_id = answers.id)
        WHERE recalled IS NOT NULL AND NOT is_practice;
    CREATE TABLE cards (
        question_id INTEGER PRIMARY KEY,
        due TEXT NOT NULL,
        reviews INTEGER NOT NULL,
        stability REAL NOT NULL,
        difficulty REAL NOT NULL,
        first_day TEXT NOT NULL,
        last_day TEXT NOT NULL,
        due_day TEXT NOT NULL,
        ideal_day TEXT NOT NULL,
        misses INTEGER NOT NULL,
        keeps_failing INTEGER NOT NULL,
        is_confident_mistake INTEGER NOT NULL
    );
    CREATE TABLE replays (
        id INTEGER PRIMARY KEY,
        retention REAL NOT NULL
    );
    CREATE TABLE mocks (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        title TEXT NOT NULL,
        started_at TEXT NOT NULL,
        deadline TEXT NOT NULL,
        finished_at TEXT
    );
    CREATE TABLE mock_items (
        mock_id INTEGER NOT NULL REFERENCES mocks,
        question_id INTEGER NOT NULL,
        position INTEGER NOT NULL,
        text TEXT,
        confident INTEGER,
        answer_id INTEGER REFERENCES answers,
        feedback TEXT,
        PRIMARY KEY (mock_id, question_id)
    );
    CREATE TABLE memories (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        at TEXT NOT NULL,
        subject TEXT,
        text TEXT NOT NULL
    );
    CREATE TABLE calls (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        purpose TEXT NOT NULL,
        model TEXT NOT NULL,
        tokens_in INTEGER NOT NULL,
        tokens_out INTEGER NOT NULL,
        seconds REAL NOT NULL,
        failed INTEGER NOT NULL
    );
    CREATE TABLE daily_calls (
        day TEXT NOT NULL,
        purpose TEXT NOT NULL,
        model TEXT NOT NULL,
        calls INTEGER NOT NULL,
        failed INTEGER NOT NULL,
        tokens_in INTEGER NOT NULL,
        tokens_out INTEGER NOT NULL,
        seconds REAL NOT NULL,
        PRIMARY KEY (day, purpose, model)
    ) WITHOUT ROWID;
    CREATE TABLE asks (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        question TEXT NOT NULL,
        subject TEXT,
        passages TEXT NOT NULL,
        covered INTEGER NOT NULL,
        answer TEXT NOT NULL,
        composed_by TEXT,
        seconds REAL NOT NULL
    );
    CREATE TABLE daily_asks (
        day TEXT PRIMARY KEY,
        asked INTEGER NOT NULL,
        covered INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE memos (
        name TEXT PRIMARY KEY,
        at TEXT NOT NULL
    );
    CREATE TABLE digests (
        day TEXT PRIMARY KEY,
        at TEXT NOT NULL
    )
    """,
    """
    CREATE TABLE recollections (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        at TEXT NOT NULL,
        recalled TEXT NOT NULL,
        missed TEXT NOT NULL
    )
    """,
)
