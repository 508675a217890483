"""Right answers to the exercises, in the several styles in which students write them."""

from . import games, positions, searches

BEST_FIRST = [
    searches.a_star,
    searches.a_star_of_the_fourth_edition,
    searches.a_star_with_two_lists,
    searches.a_star_that_rebuilds,
]

ANSWERS = {
    "perft": [positions.perft, positions.perft_in_bulk, positions.perft_by_layers],
    "count lines": [
        positions.count_lines,
        positions.count_lines_with_stack,
        positions.count_lines_by_forks,
    ],
    "symmetry": [positions.key, positions.key_by_counts, positions.key_as_text],
    "verifier": [positions.is_a_win, positions.is_a_win_by_asking, positions.is_a_win_by_recursion],
    "odds of a rank": [positions.odds, positions.odds_from_unseen, positions.odds_by_places],
    "breadth first": [
        searches.bfs,
        searches.bfs_with_early_test,
        searches.bfs_that_rebuilds,
        searches.bfs_by_layers,
        searches.bfs_of_the_third_edition,
    ],
    "depth first": [
        searches.dfs,
        searches.recursive_dfs,
        searches.dfs_that_marks_on_push,
        searches.dfs_that_tests_twice,
        searches.dfs_with_generators,
    ],
    "uniform cost": [searches.a_star_with_closed_set, *BEST_FIRST],
    "a star": BEST_FIRST,
    "consistency": [
        positions.is_consistent,
        positions.is_consistent_by_loops,
        positions.is_consistent_by_worst_fall,
    ],
    "sharper heuristic": [positions.sharper, positions.sharper_by_one, positions.sharper_by_copies],
    "minimax": [games.minimax, games.minimax_in_two_halves, games.plain_negamax, games.negamax],
    "alpha-beta game": [games.alpha_beta_game, games.negamax, games.soft_negamax, games.fail_hard],
    "depth limit": [games.minimax, games.minimax_in_two_halves, games.ordered_lookahead],
    "alpha-beta": [games.alpha_beta, games.negamax_on_lists, games.alpha_beta_by_depth],
    "expectimax": [games.expectimax, games.expectimax_by_loops, games.expectimax_by_weight],
    "expectiminimax": [games.expectiminimax, games.expectinegamax, games.expectiminimax_in_parts],
    "ucb1": [games.ucb1, games.ucb1_in_parts],
    "mcts": [games.mcts, games.mcts_with_nodes, games.recursive_mcts],
    "td update": [positions.td_update, positions.td_update_as_a_mean, positions.td_update_in_steps],
}
