#include "env/scoring/win.h"

namespace zimo {
namespace {

struct ItemWords {
  std::string_view name;
  std::string_view label;
};

constexpr auto kItemWords = std::to_array<ItemWords>({
    {"win", "胡牌"},
    {"long_suit", "支"},
    {"missing_suit", "缺门"},
    {"same_rank", "同"},
    {"concealed_triplet", "坎"},
    {"concealed_kong", "暗杠"},
    {"four_alike", "活"},
    {"single_wait", "卡"},
    {"twin_runs", "双铺子"},
    {"self_draw", "自摸"},
    {"pure_suit", "清一色"},
    {"sea", "海捞"},
    {"earthly", "地胡"},
    {"linked_triplets", "3连坎"},
    {"four_triplets", "四暗刻"},
    {"ten_of_a_rank", "10同"},
    {"double_twin", "双暗双铺"},
    {"seven_pairs", "七对"},
    {"heavenly", "天胡"},
    {"replacement", "杠上开花"},
});
static_assert(kItemWords.size() == kItems);

bool CanScore(const Rules& rules, Item item) {
  if (item == Item::kSevenPairs) return rules.seven_pairs;
  if (item == Item::kReplacement) return AllowsKongs(rules) || rules.jing;
  return item != Item::kSea || rules.sea_zone > 0;
}

}  // namespace

ScoredItems Score::Items() const {
  ScoredItems items;
  for (int item = 0; item < kItems; ++item) {
    const auto [name, label] = kItemWords[item];
    if (zui[item] != 0) items.push_back({name, label, zui[item]});
  }
  for (const Fan fan : fans) {
    const FanRow& row = RowOf(fan);
    if (items.empty() || items[items.size() - 1].name != row.name) {
      items.push_back({row.name, row.label});
    }
    items[items.size() - 1].value += row.points;
  }
  if (table == nullptr) return items;
  Facts again = facts;
  RowValues values = {};
  table->Count(again, &values);
  for (int row = 0; row < std::ssize(table->rows()); ++row) {
    if (!again.scored[row] || values[row] == 0) continue;
    const PatternRow& written = table->rows()[row];
    items.push_back({written.name, written.label, values[row]});
  }
  return items;
}

std::vector<std::string> PossibleItems(const Rules& rules) {
  std::vector<std::string> names;
  if (rules.scoring == Scoring::kOfficial) {
    for (const FanRow& row : kFanRows) names.emplace_back(row.name);
  }
  for (int item = 0; rules.scoring == Scoring::kZui && item < kItems; ++item) {
    if (CanScore(rules, static_cast<Item>(item))) {
      names.emplace_back(kItemWords[item].name);
    }
  }
  const StatusOr<PatternTable> table = PatternTable::Compile(rules);
  for (int row = 0; table.ok() && row < std::ssize(table->rows()); ++row) {
    const PatternRow& written = table->rows()[row];
    if ((written.value > 0 || written.times > 1) &&
        table->test(row).Lacking(rules).empty()) {
      names.push_back(written.name);
    }
  }
  return names;
}

}  // namespace zimo
