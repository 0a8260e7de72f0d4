//! The features that each of the linker's forests reads, from the stages that measure them.

use crate::alignment::{Task, learned, participants, words};

pub(crate) fn feature_names(task: Task) -> Vec<&'static str> {
    match task {
        Task::Within => [learned::PAIR_FEATURES, learned::WITHIN_FEATURES].concat(),
        Task::Pair => [learned::PAIR_FEATURES, learned::RIVAL_FEATURES].concat(),
        Task::Link => [learned::PAIR_FEATURES, learned::RIVAL_FEATURES, learned::GRAPH_FEATURES].concat(),
        Task::Role => [participants::FEATURES, participants::ROLE_FEATURES].concat(),
        Task::Antecedent => [participants::FEATURES, participants::ANTECEDENT_FEATURES].concat(),
        Task::Reread => learned::REREAD_FEATURES.to_vec(),
        Task::Word => words::FEATURES.to_vec(),
    }
}
