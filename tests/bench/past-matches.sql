-- Fills a new server's database with :matches duels, each with a small replay, among a tenth as many players.
BEGIN;
INSERT INTO players (fingerprint, name, first_seen, last_seen, rating, games, wins)
    SELECT printf('%032x', value), 'Player ' || value, 0, 0, 1000 + value * 7919 % 1000, 20, 10
    FROM generate_series(1, :matches / 10);
INSERT INTO matches (room, sector, width_m, height_m, ended, ticks, outcome, winning_team, rated, recording, replay_bytes)
    SELECT 'Room', value, 512, 512, value, 12000, 'destroyed', 0, 1, value, 100 FROM generate_series(1, :matches);
INSERT INTO match_colonies (match, slot, player, name, colony, team, won, resigned, mined_t, built, lost, killed, faults)
    SELECT id, value, 1 + (id + value) % (:matches / 10), 'Player', 'mirror', value, value = 0, 0, 9000, 80, 40, 40, 0
    FROM matches, generate_series(0, 1);
INSERT INTO replay_pieces (recording, start, bytes) SELECT recording, 0, zeroblob(100) FROM matches;
COMMIT;
