-- Two drills may both find no history, so the second to run this must change nothing.

CREATE TABLE IF NOT EXISTS profiles (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    side TEXT,
    team TEXT,
    level INTEGER NOT NULL,
    turn INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS attempts (
    id INTEGER PRIMARY KEY,
    profile TEXT NOT NULL REFERENCES profiles,
    time TEXT NOT NULL,
    drill TEXT NOT NULL,
    team TEXT NOT NULL,
    side TEXT NOT NULL,
    item TEXT NOT NULL,
    number INTEGER,
    correct INTEGER NOT NULL,
    helped INTEGER NOT NULL,
    seconds REAL,
    stars INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    fault TEXT,
    foul TEXT,
    heard TEXT
);
CREATE INDEX IF NOT EXISTS by_item ON attempts (profile, item);
CREATE INDEX IF NOT EXISTS by_foul ON attempts (profile, foul) WHERE foul IS NOT NULL;

-- Running totals, so that a report need not read years of attempts.
-- `seconds` is the sum over the attempts that were `timed`.

CREATE TABLE IF NOT EXISTS name_totals (
    profile TEXT, team TEXT, side TEXT, number INTEGER, name TEXT,
    attempts INTEGER, correct INTEGER, timed INTEGER, seconds REAL,
    PRIMARY KEY (profile, team, side, number, name)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS day_totals (
    profile TEXT, day TEXT, drill TEXT,
    attempts INTEGER, correct INTEGER, timed INTEGER, seconds REAL,
    stars INTEGER, streak INTEGER, quickest REAL,
    PRIMARY KEY (profile, day, drill)
) WITHOUT ROWID;

CREATE TRIGGER IF NOT EXISTS count_name AFTER INSERT ON attempts WHEN new.drill = 'names' BEGIN
    INSERT INTO name_totals VALUES (
        new.profile, new.team, new.side, new.number, new.item,
        1, new.correct, new.seconds IS NOT NULL, ifnull(new.seconds, 0)
    ) ON CONFLICT (profile, team, side, number, name) DO UPDATE SET
        attempts = attempts + 1,
        correct = correct + excluded.correct,
        timed = timed + excluded.timed,
        seconds = seconds + excluded.seconds;
END;

CREATE TRIGGER IF NOT EXISTS count_day AFTER INSERT ON attempts BEGIN
    -- An answer that began before the prompt had ended has a time of 0, which is no record.
    INSERT INTO day_totals VALUES (
        new.profile, substr(new.time, 1, 10), new.drill,
        1, new.correct, new.seconds IS NOT NULL, ifnull(new.seconds, 0),
        new.stars, new.streak, nullif(new.seconds, 0)
    ) ON CONFLICT (profile, day, drill) DO UPDATE SET
        attempts = attempts + 1,
        correct = correct + excluded.correct,
        timed = timed + excluded.timed,
        seconds = seconds + excluded.seconds,
        stars = stars + excluded.stars,
        streak = max(streak, excluded.streak),
        quickest = coalesce(min(quickest, excluded.quickest), quickest, excluded.quickest);
END;

-- How often each of the discipline drill's stories has been met. A history without it gains it.

CREATE TABLE IF NOT EXISTS stories (
    profile TEXT, story TEXT, times INTEGER,
    PRIMARY KEY (profile, story)
) WITHOUT ROWID;
