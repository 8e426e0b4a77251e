"""The schema of bank.db."""

BANK = (
    """
    CREATE TABLE notes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        root TEXT NOT NULL,
        folder TEXT NOT NULL,
        path TEXT NOT NULL,
        signature TEXT NOT NULL,
        digest TEXT,
        problem TEXT,
        is_followed INTEGER NOT NULL DEFAULT FALSE,
        is_compared INTEGER NOT NULL DEFAULT FALSE,
        UNIQUE (root, path)
    );
    CREATE INDEX notes_to_follow ON notes (id) WHERE NOT is_followed;
    CREATE INDEX notes_to_compare ON notes (id) WHERE NOT is_compared;
    CREATE TABLE passages (
        note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
        key TEXT NOT NULL,
        added_at TEXT NOT NULL,
        PRIMARY KEY (note_id, key)
    ) WITHOUT ROWID;
    CREATE INDEX passages_by_key ON passages (key);
    CREATE TABLE facts (
        note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
        fingerprint TEXT NOT NULL,
        is_new INTEGER NOT NULL DEFAULT TRUE,
        PRIMARY KEY (note_id, fingerprint)
    ) WITHOUT ROWID;
    CREATE INDEX facts_by_fingerprint ON facts (fingerprint);
    CREATE TABLE departures (
        fingerprint TEXT PRIMARY KEY,
        is_new INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE INDEX new_departures ON departures (fingerprint) WHERE is_new;
    CREATE TABLE changes (
        id INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        folder TEXT NOT NULL,
        path TEXT NOT NULL,
        kind TEXT NOT NULL
    );
    CREATE INDEX changes_by_time ON changes (at);

    CREATE TABLE questions (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        created_at TEXT NOT NULL,
        state TEXT NOT NULL,
        source TEXT NOT NULL,
        type TEXT NOT NULL,
        text TEXT NOT NULL,
        answer TEXT NOT NULL,
        choices TEXT NOT NULL,
        points TEXT NOT NULL,
        wordings TEXT NOT NULL,
        solution TEXT NOT NULL DEFAULT '',
        tests TEXT NOT NULL DEFAULT '[]',
        hint TEXT,
        replaced_by INTEGER REFERENCES questions,
        lost TEXT,
        is_compared INTEGER NOT NULL DEFAULT FALSE,
        fingerprint TEXT NOT NULL,
        sentence TEXT NOT NULL,
        setting TEXT NOT NULL,
        root TEXT NOT NULL,
        digest TEXT NOT NULL,
        folder TEXT NOT NULL,
        path TEXT NOT NULL,
        heading TEXT,
        line_start INTEGER,
        line_end INTEGER,
        page INTEGER,
        quote TEXT NOT NULL
    );
    CREATE INDEX questions_by_fact ON questions (fingerprint);
    CREATE INDEX questions_by_text ON questions (text COLLATE NOCASE);
    CREATE INDEX questions_by_key ON questions (answer COLLATE NOCASE);
    CREATE INDEX questions_by_note ON questions (root, path, folder, digest) WHERE lost IS NULL;
    CREATE INDEX held_questions ON questions (id) WHERE state = 'held';
    CREATE INDEX lost_questions ON questions (id) WHERE lost IS NOT NULL;
    CREATE INDEX questions_to_compare ON questions (id) WHERE NOT is_compared;
    CREATE INDEX code_questions ON questions (id) WHERE solution != '';
    CREATE TABLE unconfirmed (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        checksum TEXT NOT NULL UNIQUE,
        is_rejected INTEGER NOT NULL DEFAULT FALSE,
        source TEXT NOT NULL,
        question TEXT NOT NULL,
        answer TEXT NOT NULL,
        solution TEXT NOT NULL,
        tests TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        citation TEXT NOT NULL
    );
    CREATE TABLE revisions (
        question_id INTEGER PRIMARY KEY REFERENCES questions,
        at TEXT NOT NULL,
        fingerprint TEXT NOT NULL
    );
    CREATE TABLE ledger (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        at TEXT NOT NULL,
        source TEXT NOT NULL,
        question TEXT NOT NULL,
        answer TEXT NOT NULL,
        citation TEXT,
        checks TEXT NOT NULL,
        reason TEXT,
        question_id INTEGER REFERENCES questions,
        type TEXT,
        tokens INTEGER NOT NULL,
        seconds REAL NOT NULL,
        detail TEXT
    );
    CREATE TABLE imports (
        receipt TEXT PRIMARY KEY
    ) WITHOUT ROWID;

    CREATE TABLE claims (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
        fingerprint TEXT NOT NULL,
        text TEXT NOT NULL,
        setting TEXT NOT NULL,
        is_row INTEGER NOT NULL,
        is_compared INTEGER NOT NULL DEFAULT FALSE
    );
    CREATE INDEX claims_by_note ON claims (note_id);
    CREATE INDEX claims_by_fact ON claims (fingerprint);
    CREATE INDEX claims_to_compare ON claims (id) WHERE NOT is_compared;
    CREATE TABLE frames (
        claim_id INTEGER NOT NULL REFERENCES claims ON DELETE CASCADE,
        frame INTEGER NOT NULL,
        PRIMARY KEY (claim_id, frame)
    ) WITHOUT ROWID;
    CREATE INDEX frames_by_frame ON frames (frame);
    CREATE TABLE disputes (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        first TEXT NOT NULL,
        second TEXT NOT NULL,
        first_text TEXT NOT NULL,
        second_text TEXT NOT NULL,
        first_question INTEGER REFERENCES questions,
        second_question INTEGER REFERENCES questions,
        stands INTEGER NOT NULL,
        ruling TEXT
    );
    CREATE VIEW standing_disputes AS
        SELECT * FROM disputes WHERE stands AND CASE kind
            WHEN 'keys' THEN 2 = (
                SELECT count(*) FROM questions WHERE id IN (first_question, second_question)
                AND state IN ('active', 'held') AND lost IS NULL
            )
            ELSE first IN (SELECT fingerprint FROM facts)
                AND second IN (SELECT fingerprint FROM facts)
        END;
    CREATE VIEW doubts AS
        SELECT first AS fingerprint, first_question AS question_id FROM standing_disputes
        WHERE ruling IS NULL OR ruling = 'second'
        UNION SELECT second, second_question FROM standing_disputes
        WHERE ruling IS NULL OR ruling = 'first';

    CREATE TABLE tried (
        writer TEXT NOT NULL,
        key TEXT NOT NULL,
        finished INTEGER NOT NULL,
        failures INTEGER NOT NULL,
        PRIMARY KEY (writer, key)
    ) WITHOUT ROWID;
    CREATE TABLE spent (
        note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
        job TEXT NOT NULL,
        PRIMARY KEY (note_id, job)
    ) WITHOUT ROWID;
    CREATE TRIGGER passage_arrived AFTER INSERT ON passages BEGIN
        DELETE FROM spent WHERE note_id = NEW.note_id;
    END;
    CREATE TRIGGER passage_unticked AFTER DELETE ON tried BEGIN
        DELETE FROM spent WHERE note_id IN (SELECT note_id FROM passages WHERE key = OLD.key);
    END;
    CREATE TABLE repeats (
        question_id INTEGER NOT NULL REFERENCES questions,
        key TEXT NOT NULL,
        PRIMARY KEY (question_id, key)
    ) WITHOUT ROWID;
    CREATE TABLE batches (
        day TEXT PRIMARY KEY,
        accepted INTEGER NOT NULL,
        finished INTEGER NOT NULL
    );
    CREATE TABLE calibrations (
        model TEXT PRIMARY KEY,
        passed INTEGER NOT NULL
    )
    """,
    # A rubric of its points, or else of a list's items or of the whole key, each on all its lines.
    # Hints are made from the key when they are shown.
    """
    ALTER TABLE questions DROP COLUMN hint;
    ALTER TABLE questions RENAME COLUMN points TO rubric;
    UPDATE questions SET rubric = (
        SELECT json_group_array(json_object(
            'text', point.value,
            'first', 0,
            'last', length(fingerprint) - length(replace(fingerprint, ' ', ''))
        ))
        FROM json_each(CASE
            WHEN rubric != '[]' THEN rubric
            WHEN questions.type != 'list' THEN json_array(answer)
            ELSE replace(json_array(answer), iif(instr(answer, ' → '), ' → ', ', '), '","')
        END) AS point
    )
    """,
)
