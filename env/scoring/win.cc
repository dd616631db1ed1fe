#include "env/scoring/win.h"

namespace zimo {
namespace {

struct ItemWords {
  std::string_view name;
  std::string_view label;
};

constexpr auto kItemWords = std::to_array<ItemWords>({
    {"plain", "小胡"},
    {"all_pungs", "碰碰胡"},
    {"luxury_seven_pairs", "豪华七对"},
    {"lone_wait", "大吊车"},
    {"replacement_all_pungs", "碰碰胡杠上开花"},
    {"replacement_lone_wait", "大吊车杠上开花"},
    {"robbed_kong", "抢杠胡"},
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
    {"last_tile", "海底捞月"},
});
static_assert(kItemWords.size() == kItems);

}  // namespace

std::string_view ItemName(Item item) {
  return kItemWords[static_cast<int>(item)].name;
}

std::string_view ItemLabel(Item item) {
  return kItemWords[static_cast<int>(item)].label;
}

}  // namespace zimo
