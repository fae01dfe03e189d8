"""Writes inventories with two spreadsheet libraries. Usage: write_workbooks.py FOLDER"""

import datetime
import os
import sys

import openpyxl
import xlsxwriter

os.chdir(sys.argv[1])
HEADINGS = ["Host", "Rack", "U", "Switch", "Port", "Cable", "Asset tag"]

# Its text is in the cells, and its formulas have no results.
book = openpyxl.Workbook()
book.active.append(["Ask Ana before you change this."])
hall = book.create_sheet("Hall 1")
hall["B1"] = "Cabling, hall 1"
hall.merge_cells("B1:H1")
hall.append([])
hall.append([None] + HEADINGS)
hall.append([None, "node01", "Süd & <A>", 5, "leaf1", 1, "C-0411", 4711])
hall.append([None, "node02", None, 7.5, None, "1/2", 412, 123456789012, None, "a note"])
hall.append([])
hall.append([None, "node03", None, "=D4+4", "leaf1", datetime.date(2027, 1, 3)])
hall.merge_cells("C4:C5")
hall["H4"].number_format = "000000"
hall["G5"].number_format = '"C-"0000'
old = book.create_sheet("Old")
old.append(["Host", "Rack"])
old.append(["node01", "R99"])
old.sheet_state = "hidden"
switches = book.create_sheet("Switches")
switches.append(["Name", "Cabinet", "RU"])
switches.append(["leaf1", "R01", 42])
book.save("openpyxl.xlsx")

book = openpyxl.Workbook()
book.active.append(["Nothing", "here"])
book.save("unheaded.xlsx")

# Its text is shared, as Excel's is.
with xlsxwriter.Workbook("xlsxwriter.xlsx") as book:
    sheet = book.add_worksheet()
    sheet.write_row(0, 0, HEADINGS)
    sheet.write_rich_string(1, 0, "node", book.add_format({"bold": True}), "01")
    sheet.merge_range(1, 1, 2, 1, "Hall 2,\r\nR12", book.add_format())
    sheet.write_row(1, 2, [5, "leaf1", "007"])
    sheet.write_formula(2, 0, '="node"&"02"', None, "node02")
    sheet.write_formula(2, 2, "=C2+2", None, 7)
    sheet.write_formula(2, 5, "=NA()", None, "#N/A")
    sheet.add_table(5, 10, 7, 11)
    chart = book.add_chart({"type": "line"})
    chart.add_series({"values": "=Sheet1!$C$2:$C$3"})
    book.add_chartsheet().set_chart(chart)
