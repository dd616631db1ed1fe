#include "web/result_card.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "base/bits.h"
#include "base/json.h"
#include "env/hand/completion.h"
#include "env/notation.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/scoring/bonus_tiles.h"
#include "env/scoring/scorer.h"
#include "env/scoring/win_payment.h"
#include "env/table/table.h"
#include "web/room_words.h"
#include "web/tile_lists.h"

namespace zimo {
namespace {

// The engine's working gives a count for hits and jing, but not what the count
// does, and gives no units. `unit` is that of the first step that is not fan.
Json StepsToJson(const Rules& rules, const Working& working,
                 std::string_view unit) {
  Json steps = WorkingToJson(working);
  auto json = steps.begin();
  Points before = 0;
  bool in_fan = false;
  for (const WorkingStep& step : working) {
    // A room's own row may have any name, so these are told by more than that.
    const bool own_row =
        std::ranges::count(rules.payments, step.name, &PaymentRow::name) +
            std::ranges::count(rules.settlements, step.name,
                               &SettlementRow::name) >
        0;
    const bool counts = step.operation == "count" && !own_row;
    if (step.name == "base_points") unit = "points";
    const bool doubles = in_fan && step.name == "value";
    in_fan = (in_fan && !doubles) ||
             (CountsFan(rules) && json == steps.begin() && step.name == "fan");
    (*json)["unit"] = in_fan ? "fan" : unit;
    if (doubles) {
      (*json)["doublings"] = std::min<Points>(before, kMaxFan);
    } else if (counts && step.name == "hits") {
      const auto bonus = BonusOf<Points>(rules, static_cast<int>(step.number));
      const bool adds = rules.bonus_effect == BonusEffect::kAdd;
      (*json)[adds ? "plus" : "times"] = adds ? bonus.extra : bonus.factor;
    } else if (counts &&
               (step.name == "main_jing" || step.name == "second_jing")) {
      (*json)["plus"] = step.result - before;
      (*json)["each"] = (step.result - before) / step.number;
    }
    before = step.result;
    ++json;
  }
  return steps;
}

// The scored items, and the steps from their total to the win's value.
Json ValueToJson(const Rules& rules, const Win& win, const Score& score) {
  Json json = ScoreToJson(win, score);
  json["working"] =
      StepsToJson(rules, ValueWorking(rules, score.count), ValueUnit(rules));
  return json;
}

// Where play goes on, `table` has drawn since the win, so the bonus tiles are
// those of the table `before` it.
Json WinToJson(const Table& before, const Table& table, Seat seat,
               const LogGaps& gaps) {
  const Room& room = table.room();
  const Win win = table.WinOf(seat);
  Json bonus_tiles = Json::array();
  const KindSet lucky = LuckyKinds(room, table.public_state().dealer, seat);
  for (const Tile tile : before.bonus_tiles()) {
    bonus_tiles.push_back(gaps.bonus_tiles
                              ? Json{{"tile", kUnknownTile}}
                              : Json{{"tile", TileText(tile)},
                                     {"hit", room.rules().turn_after_win ||
                                                 Contains(lucky, tile)}});
  }
  Json json = {{"seat", seat},
               {"from", table.wins(seat).from},
               {"robbed", win.way.rob},
               {"melds", MeldList(room, win.melds, seat)},
               {"hand", TileList(win.hand)},
               {"tile", TileText(win.tile)},
               {"bonus_tiles", bonus_tiles}};
  json.update(ValueToJson(room.rules(), win, ScoreWin(room, win)));
  return json;
}

// A wait of the ready seat that counts what the ready check paid it for.
Json PaidWaitToJson(const Table& table, const Payment& payment) {
  const Room& room = table.room();
  Win win = table.ViewOf(payment.to).Holding();
  for (const Tile tile :
       SetBits(room.rules().tiles & ~win.hand.AtLeast(kCopies))) {
    if (!WinsOnOffer(room, win.hand, win.melds, win.wild_kinds, tile)) continue;
    win.tile = tile;
    const Score score = ScoreWin(room, win);
    if (!score.wins || score.count != payment.working.begin()->result) continue;
    Json json = {{"tile", TileText(tile)}};
    json.update(ValueToJson(room.rules(), win, score));
    return json;
  }
  return nullptr;
}

Json PaymentToJson(const Table& table, const Payment& payment,
                   bool hits_unknown) {
  const Rules& rules = table.room().rules();
  const bool for_hand =
      payment.reason == PaidFor::kWin || payment.reason == PaidFor::kReadyCheck;
  const std::string_view unit = for_hand ? ValueUnit(rules) : "points";
  Json steps = StepsToJson(rules, payment.working, unit);
  // The engine leaves out a step that changes nothing, but this one turns zui
  // into points.
  if (steps.back()["unit"] != "points") {
    steps.push_back({{"step", "base_points"},
                     {"times", rules.base_points},
                     {"result", payment.points},
                     {"unit", "points"}});
  }
  Json points = payment.points;
  if (payment.reason == PaidFor::kWin && hits_unknown &&
      !rules.turn_after_win) {
    const auto is_hits = [](const Json& step) {
      return step["step"] == "hits";
    };
    steps.erase(std::find_if(steps.begin(), steps.end(), is_hits), steps.end());
    steps.push_back({{"step", "hits"}, {"result", nullptr}});
    points = nullptr;
  }
  Json json = {{"from", payment.from},
               {"to", payment.to},
               {"points", points},
               {"for", PaidForName(payment.reason)},
               {"working", steps}};
  if (payment.reason == PaidFor::kReadyCheck) {
    json["wait"] = PaidWaitToJson(table, payment);
  }
  return json;
}

}  // namespace

Json ResultCardToJson(const Room& room, const Record& record,
                      const LogGaps& gaps) {
  std::vector<Payment> ledger;
  Table table(room, record.deal, &ledger);
  Json wins = Json::array();
  Json payments = Json::array();
  std::array<int, kMaxPlayers> wins_listed = {};
  std::array<std::size_t, kMaxPlayers> latest_win = {};
  std::size_t next_payment = 0;
  for (const Action action : record.actions) {
    const Table before = table;
    table.Apply(action);
    for (Seat seat = 0; seat < room.players(); ++seat) {
      if (table.wins(seat).count == wins_listed[seat]) continue;
      ++wins_listed[seat];
      latest_win[seat] = wins.size();
      wins.push_back(WinToJson(before, table, seat, gaps));
    }
    for (; next_payment < ledger.size(); ++next_payment) {
      const Payment& payment = ledger[next_payment];
      // Even who pays whom for the lower jing depends on its indicator.
      if (payment.reason == PaidFor::kLowerJing && gaps.lower_indicator) {
        continue;
      }
      // And likewise for the kind that is turned after a win.
      if (payment.reason == PaidFor::kSettlement &&
          room.rules().turn_after_win && gaps.HideBonusTiles(before)) {
        continue;
      }
      Json json = PaymentToJson(table, payment, gaps.HideBonusTiles(before));
      if (payment.reason == PaidFor::kWin) json["win"] = latest_win[payment.to];
      payments.push_back(std::move(json));
    }
  }
  return {{"wins", wins}, {"payments", payments}};
}

}  // namespace zimo
