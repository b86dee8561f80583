PRAGMA application_id = 1449347187;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
        id INTEGER PRIMARY KEY, profile TEXT NOT NULL REFERENCES profiles,
        time TEXT NOT NULL, drill TEXT NOT NULL, team TEXT NOT NULL, side TEXT NOT NULL,
        item TEXT NOT NULL, number INTEGER, correct INTEGER NOT NULL, helped INTEGER NOT NULL,
        seconds REAL, stars INTEGER NOT NULL, streak INTEGER NOT NULL,
        fault TEXT, foul TEXT, heard TEXT
    );
INSERT INTO "attempts" VALUES(1,'zoë','2026-12-25T15:00:00+01:00','names','Italy','junior','Ravioli',4,1,0,1.2,3,1,NULL,NULL,NULL);
INSERT INTO "attempts" VALUES(2,'zoë','2026-12-25T15:00:00+01:00','discipline','Italy','junior','role',1,0,0,NULL,0,0,'foul','role','goalie');
INSERT INTO "attempts" VALUES(3,'zoë','2026-12-25T15:00:00+01:00','scheme','Italy','junior','The Warm-Up Lap',7,1,0,NULL,5,1,NULL,NULL,NULL);
CREATE TABLE profiles (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, side TEXT, team TEXT,
        level INTEGER NOT NULL DEFAULT 1, turn INTEGER NOT NULL
    );
INSERT INTO "profiles" VALUES('zoë','Zoë','junior','italy',2,1);
CREATE INDEX by_item ON attempts (profile, item);
CREATE INDEX by_foul ON attempts (profile, foul) WHERE foul IS NOT NULL;
COMMIT;
