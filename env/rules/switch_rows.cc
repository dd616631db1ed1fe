#include "env/rules/switch_rows.h"

#include <string>

namespace zimo {
namespace {

template <typename Row>
std::vector<Row> Joined(std::vector<Row> first, const std::vector<Row>& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

}  // namespace

std::vector<PatternRow> PatternRowsOf(const Rules& rules) {
  if (rules.scoring != Scoring::kLadder) return rules.patterns;
  const LadderValues& pay = rules.raised ? rules.raised_ladder : rules.ladder;
  // clang-format off
  std::vector<PatternRow> rows = {
    {"plain",                 "小胡",           {},                             "", pay.plain},
    {"all_pungs",             "碰碰胡",         {"all_pungs"},                  "", pay.all_pungs},
    {"heavenly",              "天胡",           {"heavenly"},                   "", pay.heavenly},
    {"seven_pairs",           "七对",           {"seven_pairs"},                "", pay.seven_pairs},
    {"luxury_seven_pairs",    "豪华七对",       {"seven_pairs", "four_alikes"}, "", pay.luxury_seven_pairs},
    {"lone_wait",             "大吊车",         {"melds = 4"},                  "", pay.lone_wait},
    {"replacement",           "杠上开花",       {"replacement"},                "", pay.replacement},
    {"replacement_all_pungs", "碰碰胡杠上开花", {"replacement", "all_pungs"},   "", pay.replacement_all_pungs},
    {"replacement_lone_wait", "大吊车杠上开花", {"replacement", "melds = 4"},   "", pay.replacement_lone_wait},
    {"robbed_kong",           "抢杠胡",         {"robbed_kong"},                "", pay.robbed_kong},
  };
  // clang-format on
  if (rules.last_tile) {
    rows.push_back({.name = "last_tile",
                    .label = "海底捞月",
                    .when = {"last_tile", "self_draw"},
                    .value = pay.last_tile_extra,
                    .times = pay.last_tile_multiplier});
  }
  return rows;
}

std::vector<PaymentRow> PaymentRowsOf(const Rules& rules) {
  const std::string with_dealer = "dealer or payer.dealer";
  const std::string self_draw =
      rules.robbed_pays_all ? "(self_draw or robbed_kong)" : "self_draw";
  const int streak = rules.streak_bonus;
  // clang-format off
  std::vector<PaymentRow> rows = {
    {"dealer",    "", {with_dealer},                     "",       1 + rules.dealer_doubles,   rules.dealer_extra},
    {"streak",    "", {with_dealer, self_draw},          "streak", 1,                          streak * rules.streak_self_draw},
    {"streak",    "", {with_dealer, "not " + self_draw}, "streak", 1,                          streak * rules.streak_discard},
    {"stake",     "", {},                                "",       1,                          2 * rules.stake},
    {"self_draw", "", {self_draw},                       "",       rules.self_draw_multiplier, rules.self_draw_extra},
  };
  // clang-format on
  std::erase_if(rows, [](const PaymentRow& row) {
    return row.times == 1 && row.plus == 0;
  });
  return Joined(rows, rules.payments);
}

std::vector<TestRow> LiableRowsOf(const Rules& rules) {
  std::vector<TestRow> rows;
  if (rules.kong_feeder_pays_all) {
    rows.push_back({"liable_for", "", {"self_draw", "payer.fed_kong"}});
  }
  if (rules.robbed_pays_all) {
    rows.push_back({"liable_for", "", {"robbed_kong", "payer.fed"}});
  }
  return Joined(rows, rules.liable);
}

std::vector<SettlementRow> SettlementRowsOf(const Rules& rules) {
  std::vector<SettlementRow> rows;
  if (rules.refund_kong_on_deal_in) {
    rows.push_back({.name = "refund",
                    .at = Moment::kWin,
                    .from = {"fed", "after_kong"},
                    .per = {"last_kong_refund"}});
  }
  if (rules.refund_kongs_when_drawn) {
    rows.push_back(
        {.name = "refund", .at = Moment::kDraw, .per = {"kong_refund"}});
  }
  if (rules.ready_check) {
    const Words unready = {"not won", "not ready"};
    rows.push_back({.name = "refund",
                    .at = Moment::kWallEnd,
                    .from = unready,
                    .per = {"kong_refund"}});
    rows.push_back({.name = "ready_check",
                    .at = Moment::kWallEnd,
                    .from = unready,
                    .to = {"not won", "ready"},
                    .per = {"best_wait"}});
  }
  return Joined(rows, rules.settlements);
}

}  // namespace zimo
