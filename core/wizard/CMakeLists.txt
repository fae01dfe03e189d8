linktriage_library(wizard
    case_session.cpp case_session_helpdesk.cpp case_session_status.cpp check_items.cpp corrections.cpp
    claim_board.cpp claim_watch.cpp claims.cpp rules_among_cases.cpp
    counter_clearer.cpp link_checker.cpp
    data_checker.cpp drop_counters.cpp ethernet_switch.cpp handling.cpp history_reader.cpp inspection.cpp link_history.cpp
    mlxlink_margin.cpp next_move.cpp objections.cpp phone_rack.cpp practice_setup.cpp
    reasoning.cpp recorder.cpp requests.cpp rules_before_trial.cpp rules_in_trial.cpp rules_on_watch.cpp
    safety_watch.cpp serials.cpp site_watch.cpp steps.cpp stock.cpp time_away.cpp
    tool_runs.cpp trial_ending.cpp trial_text.cpp typed_source.cpp typed_steps.cpp verdict_text.cpp
    workload_look.cpp
    PUBLIC lt_casefile lt_monitoring lt_practice lt_rack lt_records lt_report lt_safety lt_sharing
    PRIVATE lt_datacheck lt_nodetools fmt::fmt)
