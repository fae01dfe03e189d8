# Plots and PDF share one program, since both need a QApplication and nothing more.
linktriage_test(drawing offscreen_main.cpp case_plots_test.cpp diagram_test.cpp hidden_fault_plots_test.cpp
    ../pdf/save_report_test.cpp
    LINKS lt_pdf lt_plots lt_sample_case OWN_MAIN)
