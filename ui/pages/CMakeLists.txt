linktriage_library(pages
    acceptance_offer.cpp address_page.cpp answer_words.cpp case_list.cpp command_box.cpp controls.cpp
    counters_dialog.cpp host_completer.cpp job_page.cpp kit_form.cpp latency_page.cpp link_card.cpp login_page.cpp
    notice.cpp number_lists.cpp page.cpp paperwork_form.cpp parts_dialog.cpp paste_page.cpp phone_page.cpp
    photo_list.cpp port_page.cpp report_draft.cpp report_page.cpp report_page_layout.cpp report_preview.cpp
    scenario_titles.cpp start_page.cpp stated_list.cpp survey_form.cpp survey_page.cpp sweep_form.cpp
    sweep_table.cpp target_dialog.cpp verdict_page.cpp walk_page.cpp
    PUBLIC lt_cluster lt_reading lt_wizard lt_plots lt_pdf PRIVATE lt_ssh)
set_target_properties(lt_pages PROPERTIES AUTOMOC ON)
