#include "labs/sharing_lab.h"
#include "sharing/case_lister.h"
#include "sharing/case_subscriber.h"
#include "sharing/sharer.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using namespace sharing;
using State = Contact::State;
using testing::ElementsAre;
using testing::HasSubstr;

/// A case that tech shares in the lab.
class Sharing : public testing::Test {
protected:
    Sharing() { add(event::Opened{.id = "K7-042"}); }

    void add(EventKind what) { ASSERT_TRUE(file.append({steadyNow(), std::move(what)})); }

    /// Gives the problem; empty once it is live.
    std::string share(const std::string& audience, const std::string& path = {})
    {
        sharer.emplace(Offer{{"tech@login", path.empty() ? lab.shared() : path},
                             *parseAudience(audience),
                             lab.sshConfig()},
                       file);
        return outcomeOf(*sharer);
    }

    static std::string outcomeOf(const auto& side)
    {
        EXPECT_TRUE(eventually([&] { return side.contact().state != State::Connecting; }));
        return side.contact().problem.value_or(Problem{}).text();
    }

    std::unique_ptr<CaseSubscriber> follow(const std::string& user, const std::string& copy = {})
    {
        return std::move(*CaseSubscriber::start({user + "@login", sharer->address()->path}, lab.sshConfig(),
                                                dir / (copy.empty() ? user : copy)));
    }

    /// Plays the technician's program until `holds`.
    bool runUntil(const std::function<bool()>& holds)
    {
        return eventually([&] {
            for (Message& message : sharer->exchange(file.record(), {.activity = "Watching the link"}))
                add(event::MessageReceived{std::move(message)});
            return holds();
        });
    }

    bool mirroredTo(const std::string& copy)
    {
        return runUntil([&] { return contentOf(dir / copy) == contentOf(file.path()); });
    }

    bool inboxEmpties()
    {
        return runUntil([&] { return std::filesystem::is_empty(folder + "/inbox"); });
    }

    std::vector<std::string> messages() const
    {
        std::vector<std::string> all;
        for (const MessageRecord& each : file.record().messages)
            all.push_back(each.message.author + ": " + each.message.text);
        return all;
    }

    SharingLab lab;
    ScratchDir dir;
    const std::string folder = lab.shared() + "/linktriage-K7-042";
    CaseFile file = std::move(*CaseFile::open(dir / "case"));
    std::optional<Sharer> sharer;
};

TEST_F(Sharing, AGroupFollowsAndWritesNotesUnderItsOwnNames)
{
    // More than one piece each way, and all that a shell could trip over.
    std::string awkward;
    while (awkward.size() < 1'200'000)
        awkward += "it's $(true) `x` \\n %s \"ü\"\n";
    add(event::ToolRan{.out = awkward});
    ASSERT_EQ(share(":helpdesk"), "");
    EXPECT_EQ(sharer->address()->text(), "login:" + folder);
    const auto noc = follow("noc");
    const auto night = follow("night");
    ASSERT_TRUE(mirroredTo("noc"));
    ASSERT_TRUE(runUntil([&] { return noc->status().has_value(); }));
    EXPECT_EQ(noc->status()->activity, "Watching the link");
    EXPECT_EQ(noc->technician(), "tech");

    ASSERT_TRUE(noc->send(file.record(), {.text = "It's $HOME; `id`"}));
    ASSERT_TRUE(noc->send(file.record(), {.text = "second"}));
    EXPECT_EQ(noc->unconfirmed(file.record()).size(), 2);
    ASSERT_TRUE(runUntil([&] { return noc->unconfirmed(file.record()).empty(); }));
    ASSERT_TRUE(night->send(file.record(), {.author = "noc", .text = "third"}));
    ASSERT_TRUE(runUntil([&] { return messages().size() == 3; }));
    EXPECT_THAT(messages(), ElementsAre("noc: It's $HOME; `id`", "noc: second", "night: third"));
    EXPECT_TRUE(inboxEmpties());
    EXPECT_TRUE(mirroredTo("night"));

    EXPECT_THAT(outcomeOf(*follow("stranger")), HasSubstr("isn't shared with stranger"));
    EXPECT_FALSE(std::filesystem::exists(dir / "stranger"));
    EXPECT_NE(lab.run("noc@login", "echo >>" + folder + "/case.ltcase").status, 0);
    EXPECT_NE(lab.run("noc@login", "mv " + folder + "/case.ltcase " + folder + "/inbox").status, 0);

    sharer->withdraw();
    ASSERT_TRUE(eventually([&] { return noc->contact().state == State::Ended; }));
    EXPECT_THAT(noc->contact().problem->cause, HasSubstr("no longer shared"));
    EXPECT_TRUE(eventually([&] { return !std::filesystem::exists(folder); }));
}

TEST_F(Sharing, AHelpdeskListsWhatItMayRead)
{
    add(event::PaperworkSet{{{"ticket", "T-1\x1b[2J\n$(id)" + std::string(500, 'x')}}});
    ASSERT_EQ(share(":helpdesk"), "");
    ASSERT_TRUE(
        runUntil([&] { return sharer->caughtUp() && std::filesystem::exists(folder + "/standing"); }));
    const auto make = [&](const std::string& name, const std::string& content) {
        const auto path = std::filesystem::path(lab.shared()) / name;
        std::filesystem::create_directory(path);
        std::filesystem::permissions(path, std::filesystem::perms{0755});
        EXPECT_TRUE(writeFileAtomically(path / "case.ltcase", content));
        std::filesystem::permissions(path / "case.ltcase", std::filesystem::perms{0644});
    };
    const std::string old = contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/format-1/live.ltcase");
    make("linktriage-OLD", old);
    make("linktriage-junk", "no case\n");
    make("linktriage-a\nb $(id)", old);
    std::filesystem::create_directory_symlink(folder, lab.shared() + "/linktriage-link");
    std::filesystem::create_directory(lab.shared() + "/linktriage-empty");

    const auto listFor = [&](const std::string& user, const std::string& path) {
        const CaseLister lister({user + "@login", path}, lab.sshConfig());
        EXPECT_EQ(outcomeOf(lister), "");
        return lister.listing().value();
    };
    std::map<std::string, ListedCase> cases;
    for (const ListedCase& each : listFor("noc", lab.shared()).cases)
        cases[std::filesystem::path(each.address.path).filename()] = each;
    ASSERT_EQ(cases.size(), 3);
    const ListedCase& running = cases.at("linktriage-K7-042");
    EXPECT_EQ(running.address.text(), "noc@login:" + folder);
    EXPECT_EQ(running.technician, "tech");
    EXPECT_EQ(running.stateText(), "Open, live");
    EXPECT_EQ(running.ticket, "T-1 [2J $(id)" + std::string(107, 'x'));
    EXPECT_EQ(running.ageText(), "1 min");
    const CaseRecord whole = caseFrom(old, {}).value();
    EXPECT_EQ(cases.at("linktriage-OLD").node, whole.opening.target.host);
    EXPECT_EQ(cases.at("linktriage-OLD").stateText(), "Finished: " + whole.verdict->value.headline);
    EXPECT_EQ(cases.at("linktriage-junk").stateText(), "Unknown");

    EXPECT_THAT(
        listFor("stranger", lab.shared()).cases,
        testing::AllOf(testing::SizeIs(2), testing::Each(testing::Field(&ListedCase::technician, "root"))));
    EXPECT_THAT(listFor("noc", ".").remark(), HasSubstr("No case"));
    EXPECT_TRUE(listFor("noc", folder + "/").isOneCase);
    EXPECT_THAT(outcomeOf(CaseLister({"noc@login", lab.shared() + "/absent"}, lab.sshConfig())),
                HasSubstr("There is no folder"));
}

TEST_F(Sharing, OneUserIsLetInAndTheAudienceBeforeIsNot)
{
    ASSERT_EQ(share(":helpdesk"), "");
    ASSERT_EQ(share("stranger"), "");
    EXPECT_EQ(outcomeOf(*follow("stranger")), "");
    EXPECT_THAT(outcomeOf(*follow("noc")), HasSubstr("isn't shared with noc"));
    ASSERT_EQ(share("tech"), "");
    EXPECT_EQ(outcomeOf(*follow("tech")), "");
    EXPECT_THAT(outcomeOf(*follow("stranger")), HasSubstr("isn't shared with stranger"));
}

TEST_F(Sharing, ACutLosesNothingAndDoublesNothing)
{
    ASSERT_EQ(share(":helpdesk"), "");
    const auto noc = follow("noc");
    ASSERT_TRUE(mirroredTo("noc"));
    // This one is in the case, but still in the inbox too, when the line goes.
    ASSERT_TRUE(noc->send(file.record(), {.text = "before"}));
    ASSERT_TRUE(runUntil([&] { return !messages().empty(); }));
    lab.cut();
    ASSERT_TRUE(eventually([&] {
        return noc->contact().state == State::Retrying && sharer->contact().state == State::Retrying;
    }));
    ASSERT_TRUE(noc->send(file.record(), {.text = "during"}));
    add(event::Noticed{{"meanwhile"}});
    lab.restart();

    ASSERT_TRUE(runUntil([&] { return messages().size() >= 2; }));
    EXPECT_TRUE(inboxEmpties());
    EXPECT_TRUE(mirroredTo("noc"));
    EXPECT_THAT(messages(), ElementsAre("noc: before", "noc: during"));
}

TEST_F(Sharing, AMirrorIsCarriedOnIfItIsTheCasesAndReplacedIfNot)
{
    const std::string whole = contentOf(file.path());
    for (const std::string& left : {whole.substr(0, 70), whole + whole, std::string(70, 'x')}) {
        sharer.reset();
        ASSERT_EQ(
            lab.run("tech@login", "mkdir -p " + folder + " && cat >" + folder + "/case.ltcase", left).status,
            0);
        ASSERT_EQ(share(":helpdesk"), "");
        EXPECT_TRUE(runUntil([&] { return sharer->caughtUp(); }));
        EXPECT_EQ(contentOf(folder + "/case.ltcase"), whole);
    }
    for (const std::string& own : {whole + "{}\n", std::string("my notes\n")}) {
        dir.write("own", own);
        EXPECT_THAT(outcomeOf(*follow("noc", "own")), HasSubstr("doesn't go on from"));
        EXPECT_EQ(contentOf(dir / "own"), own);
    }
}

TEST_F(Sharing, OnlyAPlainFileOfOneOwnerIsAMessage)
{
    ASSERT_EQ(share(":helpdesk"), "");
    sharer.reset();
    const std::string script = "set -e; umask 022; cd " + folder + R"sh(/inbox
        say() { printf '{"format":1,"case":"K7-042","author":"night","text":"%s"}\n' "$1"; }
        say linked >target; ln -s target 01.msg
        say twice >02.msg; ln 02.msg other
        say open >03.msg; chmod 666 03.msg
        mkfifo 04.msg
        mkdir 05.msg; touch 05.msg/kept
        echo 'not JSON' >06.msg
        say "$(printf %5000s long)" >07.msg
        say named >"$(printf '08\nnight\n.msg')"
        say honest >09.msg)sh";
    ASSERT_EQ(lab.run("noc@login", script).err, "");
    ASSERT_EQ(share(":helpdesk"), "");
    EXPECT_TRUE(runUntil([&] { return !std::filesystem::exists(folder + "/inbox/09.msg"); }));
    EXPECT_THAT(messages(), ElementsAre("noc: honest"));
    EXPECT_FALSE(std::filesystem::exists(folder + "/inbox/05.msg"));
}

TEST_F(Sharing, WhatCannotBeSharedSaysWhy)
{
    EXPECT_THAT(share("nobody-here"), HasSubstr("There is no user nobody-here."));
    EXPECT_THAT(share(":nobody-here"), HasSubstr("Name one of your groups: tech helpdesk."));
    EXPECT_FALSE(std::filesystem::exists(folder));
    EXPECT_THAT(share("noc", lab.dir() / "home/noc"), HasSubstr("Name one that you can write to."));

    ASSERT_EQ(lab.run("stranger@login", "mkdir -m 777 " + folder).status, 0);
    EXPECT_THAT(share("noc"), HasSubstr("is someone else's"));
    const std::string home = lab.dir() / "home/tech";
    ASSERT_EQ(lab.run("stranger@login", "rmdir " + folder + " && ln -s " + home + " " + folder).status, 0);
    EXPECT_NE(share("noc"), "");
    EXPECT_TRUE(std::filesystem::is_empty(home));

    lab.cut();
    EXPECT_THAT(share("noc"), HasSubstr("login"));
    EXPECT_EQ(sharer->contact().state, State::Ended);
}

} // namespace
} // namespace lt::test
