#include "eval/play_stats.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>

#include "base/json.h"
#include "env/scoring/scorer.h"
#include "env/table/wall_places.h"

namespace zimo {
namespace {

struct Rate {
  const char* name;
  std::int64_t DealTally::* part;
  std::int64_t DealTally::* whole;
};

constexpr std::array kRateFields = {
    Rate{"win_rate", &DealTally::wins, &DealTally::hands},
    Rate{"self_draw_rate", &DealTally::self_draws, &DealTally::hands},
    Rate{"early_win_rate", &DealTally::early_wins, &DealTally::hands},
    Rate{"big_win_rate", &DealTally::big_wins, &DealTally::hands},
    Rate{"deal_in_rate", &DealTally::deal_ins, &DealTally::hands},
    Rate{"call_rate", &DealTally::hands_with_calls, &DealTally::hands},
    Rate{"drawn_rate", &DealTally::drawn, &DealTally::hands},
    Rate{"declined_win_rate", &DealTally::declined_wins,
         &DealTally::legal_wins},
    Rate{"mean_win_value", &DealTally::win_values, &DealTally::wins}};

}  // namespace

bool IsBigWin(const Room& room, const Score& score) {
  return static_cast<float>(score.value) >= 2 * room.guide().plain;
}

void DealTally::AddDecision(const ActionSet& legal, Action chosen) {
  if (!legal.Has(Action::Win())) return;
  ++legal_wins;
  declined_wins += chosen != Action::Win();
}

void DealTally::AddHand(const Table& table, Seat seat) {
  const Outcome& outcome = table.outcome();
  const Melds& melds = table.ViewOf(seat).melds();
  ++hands;
  points += table.scores()[seat];
  drawn += outcome.drawn();
  deal_ins += (outcome.feeders >> seat) & 1;
  hands_with_calls += melds.size() > melds.Count(MeldKind::kConcealedKong);
  if (!outcome.Won(seat)) return;
  const Score score = ScoreWin(table.room(), table.WinOf(seat));
  ++wins;
  self_draws += table.wins(seat).way.self_draw;
  early_wins += IsEarly(table.room(), table.public_state().tiles_left);
  big_wins += IsBigWin(table.room(), score);
  win_values += score.value;
  for (const ScoredItem& item : score.Items()) ++items[std::string(item.name)];
}

void DealTally::AddMatch(const Scores& totals, int players, Seat seat) {
  const auto seated = std::span(totals).first(players);
  const auto ahead = std::ranges::count_if(
      seated, [&](Points total) { return total > totals[seat]; });
  const auto level = std::ranges::count(seated, totals[seat]);
  for (std::int64_t& place : std::span(places).subspan(ahead, level)) {
    place += kWholePlace / level;
  }
}

void PlayStats::AddDeal(const DealTally& deal) {
  static_assert(kRateFields.size() == kRates);
  ratios_.points.Add(deal.points, deal.hands);
  for (int i = 0; i < kRates; ++i) {
    ratios_.rates[i].Add(deal.*kRateFields[i].part, deal.*kRateFields[i].whole);
  }
  const std::int64_t all = std::reduce(deal.places.begin(), deal.places.end());
  for (int place = 0; place < kMaxPlayers; ++place) {
    ratios_.places[place].Add(deal.places[place], all);
  }
  for (const auto& [name, count] : deal.items) items_[name] += count;
}

PlayStats& PlayStats::operator+=(const PlayStats& other) {
  ratios_.points += other.ratios_.points;
  for (int i = 0; i < kRates; ++i) ratios_.rates[i] += other.ratios_.rates[i];
  for (int i = 0; i < kMaxPlayers; ++i) {
    ratios_.places[i] += other.ratios_.places[i];
  }
  for (const auto& [name, count] : other.items_) items_[name] += count;
  return *this;
}

std::string PlayStats::Pack() const {
  return std::string(reinterpret_cast<const char*>(&ratios_), sizeof(ratios_)) +
         PrintJson(items_);
}

StatusOr<PlayStats> PlayStats::Unpack(std::string_view packed) {
  if (packed.size() < sizeof(Ratios)) {
    return Failure("its figures are cut short");
  }
  PlayStats stats;
  std::memcpy(&stats.ratios_, packed.data(), sizeof(Ratios));
  ZIMO_ASSIGN_OR_RETURN(const Json items,
                        ParseJson(packed.substr(sizeof(Ratios))));
  items.get_to(stats.items_);
  return stats;
}

Json PlayStats::ToJson() const {
  Json json = {{"deals", deals()},
               {"hands", hands()},
               {"points_per_hand", PointsPerHand()},
               {"ci95", Ci95()}};
  Json intervals = Json::object();
  for (int i = 0; i < kRates; ++i) {
    json[kRateFields[i].name] = ratios_.rates[i].value();
    intervals[kRateFields[i].name] = ratios_.rates[i].Ci95();
  }
  json["rate_ci95"] = intervals;
  json["pattern_rates"] = Json::object();
  for (const auto& [name, count] : items_) {
    json["pattern_rates"][name] =
        static_cast<double>(count) / static_cast<double>(hands());
  }
  return json;
}

Json PlayStats::PlacingsJson(int players) const {
  Json placings = Json::array();
  for (const Ratio& place : std::span(ratios_.places).first(players)) {
    placings.push_back({{"rate", place.value()}, {"ci95", place.Ci95()}});
  }
  return placings;
}

}  // namespace zimo
