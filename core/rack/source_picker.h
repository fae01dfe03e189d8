#pragma once

#include "nodetools/source.h"
#include "rack/rack.h"

namespace lt {

/// Makes one account of a link out of the probe's and the other sources'. Each end's counter comes from one
/// source at a time: the last in the list that can read it. Pure.
class SourcePicker {
public:
    /// The probe names the port and sets the pace where it reads it, and otherwise the first source does.
    explicit SourcePicker(bool byProbe = true) : m_byProbe(byProbe) {}

    /// Both return what to tell. Nothing about the link is told until every source has spoken.
    std::vector<News> takeFromProbe(News item);
    /// A sample of each source but the probe.
    std::vector<News> takeRound(Instant at, std::vector<tools::Sample> samples);

    bool byProbe() const { return m_byProbe; }
    bool hasDescribed() const { return m_told.has_value(); }
    bool probeSendsTraffic() const { return m_probe && m_probe->can(Measure::Traffic); }
    LinkState probesLink() const { return m_probe ? m_probe->link : LinkState(); }

private:
    struct Choice {
        std::size_t source = 0; ///< The probe is 0.
        Instant readAt;         ///< When it last had a value.
    };

    LinkState withOthers(LinkState link) const;
    void describe(Instant at);
    void observe(Instant at, std::size_t source, Observation observation);
    bool droppedUnseen(const tools::Sample& sample);

    bool m_byProbe;
    bool m_probeFindsFarEnd = false;
    std::optional<LinkDescription> m_probe;
    std::optional<std::vector<LinkDescription>> m_others;
    std::optional<LinkDescription> m_told;
    PerEnd<std::map<std::string, Choice, std::less<>>> m_choices;
    Observation m_drops; ///< Of the last round, where the link was up in it.
    std::vector<News> m_news;
};

} // namespace lt
