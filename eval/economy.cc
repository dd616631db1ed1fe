#include "eval/economy.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "base/json.h"
#include "env/scoring/scorer.h"
#include "env/table/match.h"
#include "env/table/table.h"

namespace zimo {
namespace {

void AddWin(const Table& table, Seat winner, std::span<const Payment> payments,
            Economy& economy) {
  Points paid = 0;
  for (const Payment& payment : payments) {
    if (payment.to == winner && payment.reason == PaidFor::kWin) {
      paid += payment.points;
    }
  }
  const auto add = [paid](Economy::Entry& entry) {
    ++entry.times;
    entry.points += paid;
  };
  add(economy.wins);
  economy.self_draws += table.wins(winner).way.self_draw;
  for (const ScoredItem& item :
       ScoreWin(table.room(), table.WinOf(winner)).Items()) {
    add(economy.patterns[std::string(item.name)]);
  }
}

void AddEnd(const Table& table, std::span<const Payment> payments,
            Economy& economy) {
  ++economy.hands;
  economy.drawn += table.outcome().drawn();
  std::map<std::string, Points> moved;
  for (const Payment& payment : payments) {
    const bool by_row = payment.reason == PaidFor::kSettlement;
    moved[by_row ? payment.working[0].name
                 : std::string(PaidForName(payment.reason))] += payment.points;
  }
  for (const auto& [name, points] : moved) {
    ++economy.payments[name].times;
    economy.payments[name].points += points;
  }
  const Scores& scores = table.scores();
  economy.dealer.Add(static_cast<double>(scores[table.public_state().dealer]));
  for (const Points score : std::span(scores).first(table.room().players())) {
    economy.any_seat.Add(static_cast<double>(score));
    economy.worst_loss = std::max(economy.worst_loss, -score);
    economy.best_gain = std::max(economy.best_gain, score);
  }
}

double Per(std::int64_t total, std::int64_t count) {
  return count == 0 ? 0
                    : static_cast<double>(total) / static_cast<double>(count);
}

// The commonest first.
Json EntriesToJson(const std::map<std::string, Economy::Entry>& entries,
                   std::int64_t out_of) {
  std::vector<std::pair<std::string, Economy::Entry>> sorted(entries.begin(),
                                                             entries.end());
  std::ranges::stable_sort(
      sorted, {}, [](const auto& entry) { return -entry.second.times; });
  Json list = Json::array();
  for (const auto& [name, entry] : sorted) {
    list.push_back({{"name", name},
                    {"times", entry.times},
                    {"share", Per(entry.times, out_of)},
                    {"mean_points", Per(entry.points, entry.times)}});
  }
  return list;
}

}  // namespace

StatusOr<Economy> MeasureEconomy(
    const Room& room, const Agent& agent, std::int64_t hands,
    std::uint64_t seed, const std::function<void(std::int64_t)>& progress) {
  Economy economy;
  for (const std::string& name : PossibleItems(room.rules())) {
    economy.patterns[name] = {};
  }
  Random random(StreamSeed(seed));
  Dealership next;
  std::vector<Payment> payments;
  while (economy.hands < hands) {
    payments.clear();
    const HandAddress address = {seed, 0,
                                 static_cast<std::uint64_t>(economy.hands)};
    Table table(room, DealHand(room, Dealing::kMatches, address, next),
                &payments);
    std::array<int, kMaxPlayers> counted = {};
    while (!table.done()) {
      const std::size_t paid_before = payments.size();
      const Action action = agent.Decide(table.view(), random);
      ZIMO_RETURN_IF_ERROR(agent.status());
      table.Apply(action);
      for (Seat seat = 0; seat < room.players(); ++seat) {
        if (table.wins(seat).count == counted[seat]) continue;
        ++counted[seat];
        AddWin(table, seat, std::span(payments).subspan(paid_before), economy);
      }
    }
    AddEnd(table, payments, economy);
    next = table.outcome().next;
    if (progress) progress(economy.hands);
  }
  return economy;
}

Json EconomyToJson(const Economy& economy) {
  return {
      {"hands", economy.hands},
      {"drawn", Per(economy.drawn, economy.hands)},
      {"wins_per_hand", Per(economy.wins.times, economy.hands)},
      {"self_drawn", Per(economy.self_draws, economy.wins.times)},
      {"mean_win", Per(economy.wins.points, economy.wins.times)},
      {"dealer_edge", economy.dealer.mean()},
      {"dealer_edge_ci95", economy.dealer.Ci95()},
      {"spread", economy.any_seat.StandardError() *
                     std::sqrt(static_cast<double>(economy.any_seat.count()))},
      {"worst_loss", economy.worst_loss},
      {"best_gain", economy.best_gain},
      {"patterns", EntriesToJson(economy.patterns, economy.wins.times)},
      {"payments", EntriesToJson(economy.payments, economy.hands)}};
}

}  // namespace zimo
