-- A value is its pieces in order, so that an append is one insert however long the value is.
CREATE TABLE recreo_entries (
    key   bytea,
    start integer,
    bytes bytea NOT NULL,
    PRIMARY KEY (key, start)
) WITH (fillfactor = 85);

-- One row, with null for no value. An aggregate's own ORDER BY would start a sort for every key.
CREATE FUNCTION recreo_value(wanted bytea) RETURNS TABLE (value bytea) STABLE LANGUAGE sql AS $$
    SELECT string_agg(bytes, '') FROM (SELECT bytes FROM recreo_entries WHERE key = wanted ORDER BY start) AS pieces
$$;

-- The writes of each recent group of commits, as CBOR. Numbers are given under a lock that is held
-- until the group is visible, so they appear in order and without gaps. The last row always stays.
CREATE TABLE recreo_feed (
    number  bigint PRIMARY KEY,
    made_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    writes  bytea NOT NULL
) WITH (toast_tuple_target = 8160);
ALTER TABLE recreo_feed ALTER writes SET STORAGE EXTERNAL;
INSERT INTO recreo_feed (number, writes) VALUES (0, '');

-- A crash or a failover empties the next two tables, which ends every epoch. The sequence is
-- logged, so that no epoch comes twice.
CREATE SEQUENCE recreo_epochs;
CREATE UNLOGGED TABLE recreo_nodes (
    epoch      bigint PRIMARY KEY,
    host       inet NOT NULL,
    port       integer NOT NULL,
    is_alone   boolean NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE UNLOGGED TABLE recreo_leases (
    key   bytea PRIMARY KEY,
    epoch bigint NOT NULL REFERENCES recreo_nodes ON DELETE CASCADE
);
CREATE INDEX ON recreo_leases (epoch);
CREATE VIEW recreo_live_nodes AS SELECT * FROM recreo_nodes WHERE expires_at > clock_timestamp();

-- Both procedures take one lock and commit by themselves: it is never held while PostgreSQL waits
-- for a node, so a frozen node stalls no other.

-- Extends an epoch, or else begins a new one. Gives null if that would break a node's being alone.
CREATE PROCEDURE recreo_renew(
    INOUT term bigint, at_host inet, at_port integer, alone boolean, seconds double precision
) LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock('recreo_feed'::regclass::oid::bigint);
    DELETE FROM recreo_nodes WHERE expires_at <= clock_timestamp();
    IF EXISTS (SELECT FROM recreo_nodes WHERE epoch <> term AND (alone OR is_alone)) THEN
        term := NULL;
    ELSE
        IF NOT EXISTS (SELECT FROM recreo_nodes WHERE epoch = term) THEN
            term := nextval('recreo_epochs');
        END IF;
        INSERT INTO recreo_nodes
        VALUES (term, coalesce(at_host, inet_client_addr(), '127.0.0.1'), at_port, alone,
                clock_timestamp() + make_interval(secs => seconds))
        ON CONFLICT (epoch) DO UPDATE
        SET host = excluded.host, port = excluded.port, is_alone = alone, expires_at = excluded.expires_at;
    END IF;
    COMMIT;
END $$;

-- Makes those commits of a group whose guards and leases hold. They are numbered from 1, and none
-- touches a key that an earlier one writes. A null value or bytes stands for no value.
CREATE PROCEDURE recreo_commit(
    encoded bytea[],
    guard_commits integer[], guard_keys bytea[], guard_values bytea[],
    write_commits integer[], write_keys bytea[], write_starts integer[], write_bytes bytea[], write_news boolean[],
    lease_commits integer[], lease_keys bytea[], lease_epochs bigint[], lease_keeps boolean[],
    INOUT head bigint DEFAULT NULL, INOUT refused integer[] DEFAULT NULL, INOUT refused_keys bytea[] DEFAULT NULL
) LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    PERFORM pg_advisory_xact_lock('recreo_feed'::regclass::oid::bigint);

    SELECT (SELECT max(number) FROM recreo_feed), coalesce(array_agg(n), '{}'), coalesce(array_agg(k), '{}')
    INTO head, refused, refused_keys
    FROM unnest(guard_commits, guard_keys, guard_values) AS guard (n, k, expected), recreo_value(k)
    WHERE value IS DISTINCT FROM expected;

    IF cardinality(lease_commits) > 0 THEN
        SELECT refused || array_agg(n), refused_keys || array_agg(k) INTO refused, refused_keys
        FROM unnest(lease_commits, lease_keys, lease_epochs) AS lease (n, k, term)
        WHERE NOT EXISTS (SELECT FROM recreo_live_nodes WHERE epoch = term)
           OR EXISTS (SELECT FROM recreo_leases JOIN recreo_live_nodes USING (epoch) WHERE key = k AND epoch <> term);

        DELETE FROM recreo_leases
        USING unnest(lease_commits, lease_keys, lease_epochs, lease_keeps) AS lease (n, k, term, keep)
        WHERE n <> ALL (refused) AND key = k AND NOT (keep AND epoch = term);

        INSERT INTO recreo_leases
        SELECT k, term FROM unnest(lease_commits, lease_keys, lease_epochs, lease_keeps) AS lease (n, k, term, keep)
        WHERE n <> ALL (refused) AND keep
        ON CONFLICT DO NOTHING;
    END IF;

    MERGE INTO recreo_entries
    USING (SELECT * FROM unnest(write_commits, write_keys, write_starts, write_bytes, write_news)
           AS write (n, k, kept, piece, is_new) WHERE n <> ALL (refused)) AS write
    -- A null key saves the search for a piece that is known to be new.
    ON key = CASE WHEN NOT is_new THEN k END
    WHEN MATCHED AND start = 0 AND piece IS NOT NULL THEN UPDATE SET bytes = piece
    WHEN MATCHED THEN DELETE
    WHEN NOT MATCHED AND piece IS NOT NULL THEN INSERT VALUES (k, kept, piece);

    INSERT INTO recreo_feed (number, writes)
    SELECT head + 1, string_agg(writes, '' ORDER BY n) FROM unnest(encoded) WITH ORDINALITY AS made (writes, n)
    WHERE n <> ALL (refused)
    HAVING count(*) > 0;
    head := head + FOUND::integer;
    COMMIT;
END $$;
