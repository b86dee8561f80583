PRAGMA application_id = 1449347187;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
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
INSERT INTO "attempts" VALUES(1,'zoë','2026-12-25T15:00:00+01:00','names','Italy','junior','Ravioli',4,1,0,1.2,3,1,NULL,NULL,NULL);
INSERT INTO "attempts" VALUES(2,'zoë','2026-12-25T15:00:00+01:00','discipline','Italy','junior','role',1,0,0,NULL,0,0,'foul','role','goalie');
INSERT INTO "attempts" VALUES(3,'zoë','2026-12-25T15:00:00+01:00','scheme','Italy','junior','The Warm-Up Lap',7,1,0,NULL,5,1,NULL,NULL,NULL);
CREATE TABLE day_totals (
    profile TEXT, day TEXT, drill TEXT,
    attempts INTEGER, correct INTEGER, timed INTEGER, seconds REAL,
    stars INTEGER, streak INTEGER, quickest REAL,
    PRIMARY KEY (profile, day, drill)
) WITHOUT ROWID;
INSERT INTO "day_totals" VALUES('zoë','2026-12-25','discipline',1,0,0,0.0,0,0,NULL);
INSERT INTO "day_totals" VALUES('zoë','2026-12-25','names',1,1,1,1.2,3,1,1.2);
INSERT INTO "day_totals" VALUES('zoë','2026-12-25','scheme',1,1,0,0.0,5,1,NULL);
CREATE TABLE name_totals (
    profile TEXT, team TEXT, side TEXT, number INTEGER, name TEXT,
    attempts INTEGER, correct INTEGER, timed INTEGER, seconds REAL,
    PRIMARY KEY (profile, team, side, number, name)
) WITHOUT ROWID;
INSERT INTO "name_totals" VALUES('zoë','Italy','junior',4,'Ravioli',1,1,1,1.2);
CREATE TABLE profiles (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    side TEXT,
    team TEXT,
    level INTEGER NOT NULL,
    turn INTEGER NOT NULL
);
INSERT INTO "profiles" VALUES('zoë','Zoë','junior','italy',2,1);
CREATE INDEX by_item ON attempts (profile, item);
CREATE INDEX by_foul ON attempts (profile, foul) WHERE foul IS NOT NULL;
CREATE TRIGGER count_name AFTER INSERT ON attempts WHEN new.drill = 'names' BEGIN
    INSERT INTO name_totals VALUES (
        new.profile, new.team, new.side, new.number, new.item,
        1, new.correct, new.seconds IS NOT NULL, ifnull(new.seconds, 0)
    ) ON CONFLICT (profile, team, side, number, name) DO UPDATE SET
        attempts = attempts + 1,
        correct = correct + excluded.correct,
        timed = timed + excluded.timed,
        seconds = seconds + excluded.seconds;
END;
CREATE TRIGGER count_day AFTER INSERT ON attempts BEGIN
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
COMMIT;
