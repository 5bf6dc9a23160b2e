//! What the contract leaves out, as only this store has it: other nodes.

use futures_util::future::{join_all, try_join_all};
use sqlx::{AssertSqlSafe, raw_sql};

use super::{scratch::ScratchSchema, *};
use crate::store::{
    Lease,
    contract::{Heard, key, replace},
};

async fn nodes<const N: usize>() -> Option<([PostgresStore; N], ScratchSchema)> {
    let schema = ScratchSchema::for_test()?;
    let opened = try_join_all([(); N].map(|()| PostgresStore::open(&schema.url))).await.unwrap();
    Some((opened.try_into().ok().unwrap(), schema))
}

async fn watched(node: &PostgresStore) -> Arc<Heard> {
    let heard = Arc::new(Heard::default());
    node.watch(heard.clone()).await.unwrap();
    heard
}

fn leasing(epoch: Epoch, keep: bool) -> Commit {
    Commit { lease: Some(Lease { key: key("duel"), epoch, keep }), ..Commit::default() }
}

#[tokio::test]
async fn racing_nodes_lose_no_update_and_all_hear_one_order() {
    let Some((nodes, _schema)) = nodes::<3>().await else { return };
    let heard = join_all(nodes.iter().map(watched)).await;
    let count_up = async |node: &PostgresStore, name: &str| {
        let mut made = 0;
        while made < 10 {
            let before = node.get(key(name)).await.unwrap().map(|bytes| String::from_utf8(bytes).unwrap());
            let after = format!("{}+", before.as_deref().unwrap_or_default());
            match node.commit(replace(name, before.as_deref(), &after)).await {
                Err(StoreError::Conflict(_)) => {}
                outcome => made += outcome.map(|()| 1).unwrap(),
            }
        }
    };
    join_all(nodes.iter().flat_map(|node| ["a", "a", "b"].map(|name| count_up(node, name)))).await;

    for (node, its) in nodes.iter().zip(&heard) {
        node.catch_up().await.unwrap();
        assert_eq!(node.get(key("a")).await.unwrap().unwrap().len(), 60);
        assert_eq!(its.0.lock().len(), 90);
    }
    let orders: Vec<_> = heard.iter().map(|heard| heard.0.lock().clone()).collect();
    assert!(orders[0] == orders[1] && orders[1] == orders[2]);
}

#[tokio::test]
async fn a_node_that_has_missed_part_of_the_feed_loads_its_watcher_anew() {
    let Some(([node], schema)) = nodes().await else { return };
    let heard = watched(&node).await;
    node.commit(replace("a", None, "1")).await.unwrap();
    assert_eq!(node.get(key("a")).await, Ok(Some(b"1".to_vec())));
    // As another node would leave things, had it committed and then pruned.
    let unseen = "UPDATE recreo_entries SET bytes = '2'; DELETE FROM recreo_feed; INSERT INTO recreo_feed VALUES (9, now(), '')";
    schema.run(unseen).unwrap();

    node.commit(replace("b", None, "1")).await.unwrap();
    assert_eq!(*heard.0.lock(), [replace("a", None, "2").writes, replace("b", None, "1").writes].concat());
    assert_eq!(node.get(key("a")).await, Ok(Some(b"2".to_vec())));
}

#[tokio::test]
async fn a_node_forgets_what_the_database_has_lost() {
    let Some(([node], schema)) = nodes().await else { return };
    node.commit(replace("a", None, "1")).await.unwrap();
    assert_eq!(node.get(key("a")).await, Ok(Some(b"1".to_vec())));
    // As a standby that lagged would have it.
    schema.run("DELETE FROM recreo_entries; DELETE FROM recreo_feed WHERE number > 0").unwrap();
    node.catch_up().await.unwrap();
    assert_eq!(node.get(key("a")).await, Ok(None));
}

#[tokio::test]
async fn a_lease_keeps_other_nodes_out_until_it_is_given_up() {
    let Some(([first, second], _schema)) = nodes().await else { return };
    let address = "127.0.0.1:9".parse().unwrap();
    first.announce(address).await.unwrap();
    first.commit(leasing(first.epoch(), true)).await.unwrap();
    assert_eq!(first.holder(key("duel")).await, Ok(None));
    assert_eq!(second.holder(key("duel")).await, Ok(Some(Peer { epoch: first.epoch(), address })));
    for keep in [true, false] {
        assert_eq!(
            second.commit(leasing(second.epoch(), keep)).await,
            Err(StoreError::Conflict(key("duel")))
        );
    }

    first.commit(leasing(first.epoch(), false)).await.unwrap();
    assert_eq!(second.holder(key("duel")).await, Ok(None));
    second.commit(leasing(second.epoch(), true)).await.unwrap();
}

#[tokio::test]
async fn an_epoch_that_has_lapsed_holds_nothing_and_writes_nothing() {
    let Some(([first, second], schema)) = nodes().await else { return };
    let lapsed = first.epoch();
    first.commit(leasing(lapsed, true)).await.unwrap();
    schema.run(&format!("UPDATE recreo_nodes SET expires_at = now() WHERE epoch = {}", lapsed.0)).unwrap();
    assert_eq!(second.holder(key("duel")).await, Ok(None));

    let mut late = leasing(lapsed, true);
    late.extend(replace("a", None, "1"));
    assert_eq!(first.commit(late).await, Err(StoreError::Conflict(key("duel"))));
    assert_eq!(second.get(key("a")).await, Ok(None));

    first.shared.membership.doubt().await;
    first.catch_up().await.unwrap();
    assert_ne!(first.epoch(), lapsed);
    second.commit(leasing(second.epoch(), true)).await.unwrap();
}

#[tokio::test]
async fn a_node_is_not_alone_beside_another_and_none_joins_one_that_is() {
    let (Some(([first, _second], _crowded)), Some(([only], schema))) = (nodes().await, nodes().await) else {
        return;
    };
    only.set_alone(true).await.unwrap();
    let (beside, joining) = tokio::join!(first.set_alone(true), PostgresStore::open(&schema.url));
    assert_eq!((beside.err(), joining.err()), (Some(StoreError::NotAlone), Some(StoreError::NotAlone)));

    only.set_alone(false).await.unwrap();
    PostgresStore::open(&schema.url).await.unwrap();
}

#[tokio::test]
async fn tables_of_a_later_version_are_refused() {
    let Some(([_node], schema)) = nodes().await else { return };
    schema.run("INSERT INTO recreo_migrations VALUES (99, 'later', now(), true, '', 0)").unwrap();
    let refusal = PostgresStore::open(&schema.url).await.err();
    assert!(matches!(refusal, Some(StoreError::UnknownFormat { found: 99, .. })), "{refusal:?}");
}

/// Every list is made of these two statements. They are planned while the table is empty, as on a
/// node that has run since the first day.
#[tokio::test]
async fn a_page_among_a_million_matches_reads_a_few_blocks_of_the_index() {
    let Some(([node], _schema)) = nodes().await else { return };
    let mut connection = node.shared.database.connect().await.unwrap();
    let reads =
        [r"scan('\x110000000000070000', '\x11ff', 51)", r#"read(0, 256, '{"\\x110000000000070000"}')"#];
    let set_up = format!(
        r"PREPARE scan (bytea, bytea, bigint) AS {}; PREPARE read (bigint, bigint, bytea[]) AS {};
          EXECUTE {}; EXECUTE {};
          INSERT INTO recreo_entries SELECT '\x11' || int8send(n), 0, '' FROM generate_series(1, 1000000) AS n",
        snapshot::SCAN,
        reader::READ,
        reads[0],
        reads[1],
    );
    raw_sql(AssertSqlSafe(set_up)).execute(&mut connection).await.unwrap();

    for read in reads {
        let explain =
            raw_sql(AssertSqlSafe(format!("EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) EXECUTE {read}")));
        let plan: String = explain.fetch_one(&mut connection).await.unwrap().get_unchecked(0);
        let figures = &serde_json::from_str::<serde_json::Value>(&plan).unwrap()[0]["Plan"];
        let blocks = ["Shared Hit Blocks", "Shared Read Blocks"].map(|kind| figures[kind].as_u64().unwrap());
        assert!(plan.contains("recreo_entries_pkey") && blocks.iter().sum::<u64>() < 30, "{plan}");
    }
}
