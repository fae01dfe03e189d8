#include "records/inventory.h"
#include "support/process.h"
#include "support/sample_case.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using namespace records;
using testing::ElementsAre;
using testing::HasSubstr;

Result<Inventory> inventoryOf(std::string_view bytes)
{
    const ScratchDir dir;
    return loadInventory(dir.write("inventory.csv", bytes));
}

std::string asUtf16(std::u16string_view text)
{
    return {reinterpret_cast<const char*>(text.data()), 2 * text.size()};
}

TEST(Inventory, ReadsTheSameHoweverASpreadsheetSavedIt)
{
    InventoryRow wanted;
    wanted[Column::Host] = "node02";
    wanted[Column::Rack] = "Süd, \"A\"";
    wanted[Column::Unit] = "12";
    wanted[Column::PortLabel] = "007";
    for (const std::string& bytes : std::vector<std::string>{
             "host,rack,unit,port label\nnode02,\"Süd, \"\"A\"\"\",12,007",
             "\uFEFFHost Name;Rack;Unit (U);Port_Label\r\nnode02;Süd, \"A\";12,0;=\"007\"\r\n;;;\r\n",
             "sep=;\nNODE;Cabinet;RU;Switch port\rnode02;\"S\374d,\r\n\"\"A\"\"\";12.0;007\r",
             asUtf16(u"\uFEFFhost\track\tu\tport\r\nnode02\tSüd, \"A\"\t\uFF11\uFF12\t007\r\n"),
             std::string("Cabling, hall 2\n\n,Port,Notes,Host,Position,Rack,Cable\n") +
                 "0, 007 ,x,node02\u00A0,12.00, \"Süd, \"\"A\"\"\",#N/A\n,,,1 row,,,\n,,,Total,12,,\n"}) {
        const auto inventory = inventoryOf(bytes);
        ASSERT_TRUE(inventory) << inventory.error().text();
        EXPECT_THAT(inventory->rows, ElementsAre(wanted)) << bytes;
        EXPECT_EQ(inventory->warnings.size(), bytes.starts_with("sep") ? 1 : 0);
    }
}

TEST(Inventory, OneSpecialLetterIsEnoughToTellTheCharacterSet)
{
    for (const auto& [utf8, windows] : std::map<std::string, std::string>{{"Réseaux", "R\351seaux"},
                                                                          {"Añejo", "A\361ejo"},
                                                                          {"Øst", "\330st"},
                                                                          {"it’s", "it\222s"},
                                                                          {"€5", "\2005"}})
        for (const std::string& rack : {utf8, windows})
            EXPECT_EQ(inventoryOf("host,rack\nnode02," + rack).value().rows.at(0)[Column::Rack], utf8);
    EXPECT_EQ(inventoryOf(asUtf16(u"host,rack\nnode02,Süd\n")).value().rows.at(0)[Column::Rack], "Süd");
}

TEST(Inventory, WhatCannotBeReadIsNamed)
{
    for (const auto& [bytes, cause] : std::map<std::string, std::string>{
             {"", "no row has the headings"},
             {"node02,R12,7\n", "no row has the headings"},
             {"host,rack\na,\x8F\xE1\n", "Save it again as UTF-8"},
             {"PK\x03\x04", "the workbook is damaged"},
             {"\xD0\xCF\x11\xE0", "Save it as .xlsx"},
             {"ID,Label,Termination A,Termination B,Status,Type\n1,C-1,ib0,1,Connected,",
              "lacks the columns Device A"},
             {"ID;Label;Abschlusspunkt A;Gerät A;Gerät B;Rack A\n", "not in English"},
             {"host,rack\na,1\nb,\"2\nc,3\n", "the quote that opens on line 3"},
             {"host,rack\na,Hall 2, R12\n", "line 2 has more cells"},
             {"host,rack\na," + std::string(201, 'x'), "the rack on line 2 is longer"}}) {
        const auto inventory = inventoryOf(bytes);
        ASSERT_FALSE(inventory) << bytes;
        EXPECT_THAT(inventory.error().text(), HasSubstr(cause));
        EXPECT_TRUE(inventory.error().badInput);
    }
    EXPECT_THAT(inventoryOf("host,rack\n,R12\n")->warnings, ElementsAre(HasSubstr("Line 2")));
}

TEST(Inventory, FindsTheRowOfTheLink)
{
    const auto inventory = loadInventory(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/inventory.csv");
    ASSERT_TRUE(inventory);
    const Places wanted{
        {{Place{"R12", "7", "A-20417"}, Place{"R12", "42", "A-10003"}}}, "leaf1", "2", "C-0412"};
    LinkDescription link = sampleLink();
    EXPECT_EQ(inventory->locate("root@NODE02.example.org", link).places, wanted);
    EXPECT_EQ(inventory->locate("an-alias", link).places, wanted);
    link.nearEnd.device.clear();
    link.link.farEnd->node = "MF0;leaf1:MQM8700/U1";
    EXPECT_EQ(inventory->locate("node02", link).places, wanted);

    // With two links and nothing to tell them apart, only what they share is said.
    link.link.farEnd.reset();
    EXPECT_EQ(inventory->locate("node02", link).places,
              (Places{.ends = {{wanted.ends[End::Near], Place{}}}, .portLabel = "2"}));
    link.nearEnd.node = "node0";
    EXPECT_EQ(inventory->locate("node0", link).places, Places{});
}

TEST(Inventory, PlacesAHostWhoseLinkWasNotRead)
{
    const Inventory inventory = loadInventory(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/inventory.csv").value();
    const Place node02{"R12", "7", "A-20417"};
    EXPECT_EQ(inventory.locate("root@node02", "mlx5_0:1").places,
              (Places{{{node02, Place{"R12", "42", "A-10003"}}}, "leaf1", "2", "C-0412"}));
    EXPECT_EQ(inventory.locate("node02", "").places, (Places{.ends = {{node02, Place{}}}, .portLabel = "2"}));
    EXPECT_EQ(inventory.locate("node01", "").places.cableLabel, "C-0411");
    EXPECT_EQ(inventory.locate("node99", "").places, Places{});
}

TEST(Inventory, LabelsAreNotUsedWhereTheLinkLeadsElsewhere)
{
    const auto inventory = loadInventory(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/inventory.csv");
    LinkDescription link = sampleLink();
    link.link.farEnd->port = 21;
    const Location found = inventory->locate("node02", link);
    EXPECT_THAT(found.doubt, HasSubstr("leads to leaf1 port 21"));
    EXPECT_EQ(found.places.cableLabel, "");
    EXPECT_EQ(found.places.ends[End::Far].unit, "42");
}

/// Of the first row: host, rack and unit, then the switch's rack, unit and port.
std::string placesIn(const Inventory& inventory)
{
    std::string text;
    for (const Column column : {Column::Host, Column::Rack, Column::Unit, Column::SwitchRack,
                                Column::SwitchUnit, Column::PortLabel})
        text += inventory.rows.at(0)[column] + "|";
    return text;
}

TEST(Inventory, ARepeatedHeadingBelongsToItsOwnEnd)
{
    const char* const whole = "node02|R12|7|R01|42|2|";
    for (const auto& [bytes, wanted] : std::map<std::string, std::string>{
             {"Switch,Rack,U,Port,Host,Rack,U\nleaf1,R01,42,2,node02,R12,7", whole},
             {"Host,Rack,U,Port,Switch,Rack,U,Port\nnode02,R12,7,1,leaf1,R01,42,2", whole},
             {"Rack,U,Switch,Port,Rack,U,Host,Port\nR01,42,leaf1,2,R12,7,node02,1", whole},
             {"Switch,Rack,U,Port,Host,Rack2,U.1,Port_1\nleaf1,R01,42,2,node02,R12,7,1", whole},
             {"Switch,Rack,Unit,Interface,Host,Cabinet,RU,Interface\nleaf1,R01,42,2,node02,R12,7,ib0", whole},
             {"Host,Switch,Rack (switch),U (switch),Rack (host),U (host),Port\nnode02,leaf1,R01,42,R12,7,2",
              whole},
             {"Switch,Rack,U,Host,Rack\nleaf1,R01,42,node02,R12", "node02|R12||R01|42||"},
             {"Host,Port,Switch,Port\nnode02,1,leaf1,17", "node02|||||17|"}}) {
        const Inventory inventory = inventoryOf(bytes).value();
        EXPECT_EQ(placesIn(inventory), wanted) << bytes;
        EXPECT_THAT(inventory.warnings, testing::IsEmpty()) << bytes;
    }
}

TEST(Inventory, WhatCouldBeReadTwoWaysIsSaid)
{
    const Inventory twice = inventoryOf("Host,Switch,Rack,Rack,U,U\nnode02,leaf1,R12,R01,7,7").value();
    EXPECT_EQ(placesIn(twice), "node02||7||||");
    EXPECT_THAT(twice.warnings, ElementsAre(HasSubstr("both R12 and R01 as its rack")));
    EXPECT_THAT(inventoryOf("Switch,Rack,Host\nleaf1,R01,node02")->warnings,
                ElementsAre(HasSubstr("Switch rack")));
    EXPECT_THAT(inventoryOf("Host,Port,Switch\nnode02,1,leaf1")->warnings,
                ElementsAre(HasSubstr("Host port")));
}

TEST(Inventory, AHashSignStartsALabelAsWellAsAComment)
{
    const Inventory inventory =
        inventoryOf(
            "Cable label,Host,Rack\n# Hall 2\n# Checked, on Monday\n#0411,node02,R12\n#N/A,node03,R12")
            .value();
    ASSERT_EQ(inventory.rows.size(), 2);
    EXPECT_EQ(inventory.rows[0][Column::CableLabel], "#0411");
    EXPECT_EQ(inventory.rows[1][Column::Host], "node03");
    EXPECT_THAT(inventory.warnings, testing::IsEmpty());
    EXPECT_THAT(inventoryOf("Host,Rack\n#node02,R12")->rows, testing::IsEmpty());
}

std::vector<std::string> linesOf(const Inventory& inventory)
{
    std::vector<std::string> lines;
    for (const InventoryRow& row : inventory.rows) {
        lines.emplace_back();
        for (const std::string& value : row.values)
            lines.back() += value + "|";
    }
    return lines;
}

TEST(Inventory, ReadsWorkbooksThatOtherProgramsWrote)
{
    const ScratchDir dir;
    const Finished written =
        run({"/usr/bin/python3", LINKTRIAGE_SOURCE_DIR "/tests/core/records/write_workbooks.py", dir.path()});
    ASSERT_EQ(written.status, 0) << written.err;

    const Inventory first = loadInventory(dir / "openpyxl.xlsx").value();
    EXPECT_THAT(linesOf(first), ElementsAre("node01||Süd & <A>|5|leaf1|||1|C-0411|004711|",
                                            "node02||Süd & <A>|7.5||||1/2|C-0412|123456789012|",
                                            "node03||||leaf1||||||", "leaf1||R01|42|||||||"));
    EXPECT_THAT(first.warnings, ElementsAre(testing::ContainsRegex("Hall 1.*Line 7.* as its unit"),
                                            HasSubstr("as its port_label")));
    const Inventory second = loadInventory(dir / "xlsxwriter.xlsx").value();
    EXPECT_THAT(linesOf(second),
                ElementsAre("node01||Hall 2, R12|5|leaf1|||007|||", "node02||Hall 2, R12|7|||||||"));
    EXPECT_THAT(second.warnings, testing::IsEmpty());
    EXPECT_THAT(loadInventory(dir / "unheaded.xlsx").error().cause, HasSubstr("no row has the headings"));

    // Damage is refused, or does no harm.
    const std::string whole = contentOf(dir / "xlsxwriter.xlsx");
    EXPECT_THAT(inventoryOf(whole.substr(0, whole.size() / 2)).error().cause, HasSubstr("damaged"));
    int refused = 0;
    for (std::size_t at = 4; at < whole.size(); at += 37) {
        std::string bytes = whole;
        bytes[at] = static_cast<char>(~bytes[at]);
        const auto read = inventoryOf(bytes);
        refused += read ? 0 : 1;
        EXPECT_EQ(linesOf(read.value_or(second)), linesOf(second)) << at;
    }
    EXPECT_GT(refused, 20);
}

class NetBoxCables : public testing::Test {
protected:
    Location locate(const std::string& host, const Endpoint& far, Fabric fabric = Fabric::InfiniBand) const
    {
        return inventory.locate(host,
                                {.fabric = fabric, .nearEnd = {host, "mlx5_0", 1}, .link = {.farEnd = far}});
    }

    Inventory inventory = loadInventory(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/netbox-cables.csv").value();
};

TEST_F(NetBoxCables, TheSwitchMayBeOnEitherSide)
{
    const Place leaf1{"R01", "", "A-10003"};
    EXPECT_EQ(locate("node01", {"leaf1", "", 1}).places,
              (Places{{{Place{"R12"}, leaf1}}, "leaf1", "IB1/1", "C-0411"}));
    const Places second{{{Place{"R12", "", "A-20417"}, leaf1}}, "leaf1", "IB1/2", "C-0412"};
    EXPECT_EQ(locate("node02", {"leaf1", "", 2}).places, second);
    // The management cable also leads to a port 2.
    EXPECT_EQ(locate("node02", {"Quantum Mellanox Technologies", "", 2}).places, second);
    EXPECT_EQ(inventory.locate("node02", "ib0").places, second);
    EXPECT_THAT(inventory.warnings, testing::IsEmpty());
}

TEST_F(NetBoxCables, NoLabelIsGuessed)
{
    EXPECT_EQ(inventory.locate("node02", "mlx5_0").places,
              (Places{{{Place{"R12", "", "A-20417"}, Place{}}}}));
    const Location moved = locate("node02", {"leaf1", "", 9});
    EXPECT_EQ(moved.places.cableLabel, "");
    EXPECT_THAT(moved.doubt, HasSubstr("leads to leaf1 port 9"));
    for (const InventoryRow& row : inventory.rows)
        EXPECT_THAT(row[Column::CableLabel], testing::Not(testing::AnyOf("P-0002", "S-0002", "C-0999")));
}

TEST_F(NetBoxCables, BreakoutsAndPanelsRaiseNoDoubt)
{
    const Location split = locate("node03", {.node = "leaf3", .label = "swp7s1"}, Fabric::Ethernet);
    EXPECT_EQ(split.places, (Places{{{Place{}, Place{"R03"}}}, "leaf3", "swp7s1", "Y-0007"}));
    const Location cage = locate("node06", {.node = "leaf3", .label = "swp8s1"}, Fabric::Ethernet);
    EXPECT_EQ(cage.places, (Places{{{Place{"R15"}, Place{"R03"}}}, "leaf3", "swp8", "Y-0008"}));
    const Location panel = locate("node07", {"leaf1", "", 30});
    EXPECT_EQ(panel.places.cableLabel, "F-0009");
    EXPECT_EQ(split.doubt + cage.doubt + panel.doubt, "");
}

TEST(Inventory, ReadsNetBoxsImportFormatAndItsOlderExport)
{
    for (const char* bytes :
         {"side_a_device;side_a_type;side_a_name;side_b_device;side_b_type;side_b_name;label\n"
          "node02;dcim.powerport;1;pdu1;dcim.poweroutlet;2;P-1\n"
          "node02;dcim.consoleport;1;cons1;dcim.consoleserverport;2;S-1\n"
          "node02;dcim.interface;ib0;leaf1;dcim.interface;2;#412\n",
          "Label,Side A,Termination A,Side B,Termination B\n#412,node02,ib0,leaf1,2\n"})
        EXPECT_THAT(linesOf(inventoryOf(bytes).value()),
                    ElementsAre("node02|ib0|||leaf1|||2|#412||", "leaf1|2|||node02|||ib0|#412||"));
}

} // namespace
} // namespace lt::test
