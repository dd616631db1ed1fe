#include "env/room.h"

#include <bit>
#include <memory>
#include <utility>

#include "env/hand/rare_shapes.h"
#include "env/rules/rare_rules.h"
#include "env/rules/rules_check.h"
#include "env/rules/rules_json.h"

namespace zimo {

StatusOr<Room> Room::Create(Rules rules) {
  ZIMO_RETURN_IF_ERROR(CheckRules(rules));
  return Room(std::move(rules));
}

StatusOr<Room> Room::Parse(std::string_view rules) {
  ZIMO_ASSIGN_OR_RETURN(Rules parsed, ParseRules(rules));
  return Room(std::move(parsed));
}

Room::Room(Rules rules)
    : rules_(std::move(rules)),
      rows_(std::make_shared<CompiledRows>(*CompiledRows::Compile(rules_))),
      routes_(std::make_shared<RouteBook>(rules_, rows_)),
      digest_(rules_, *rows_, *routes_),
      guide_(MakeValueGuide(rules_, rows_->patterns)) {
  const Rules& own = rules_;
  actions_ = ActionCount(own);
  has_wilds_ = CountWildKinds(own) > 0;
  minds_after_kong_ = Reads(Fact::kAfterKong);
  has_conditions_ =
      own.min_value > 0 || own.min_claim_value > 0 || !own.conditions.empty();
  has_scattered_shapes_ = own.honour_runs;
  for (const RareShape& shape : RareShapes()) {
    has_rare_shapes_ |= shape.allowed(own);
    has_scattered_shapes_ |= shape.allowed(own) && shape.scattered;
  }
  has_rare_rules_ = HasRareRules(own);
  has_limits_ = has_rare_rules_ || has_conditions_ || own.void_suit ||
                own.after_win != AfterWin::kEnd || own.must_win ||
                own.passed_win != PassedWin::kFree || !own.claim_wilds;
  has_extended_state_ = has_limits_ || own.exchange || own.hidden_kongs ||
                        own.cap > 0 || own.pair_258 ||
                        own.refund_kong_on_deal_in ||
                        own.scoring == Scoring::kPatterns;
  tables_ = SuitTablesFor(own, AllowedGroups::InRoom(own));
  void_table_ = &SuitTable::For({});
}

Room Room::WithoutJing() const {
  Rules rules = rules_;
  rules.jing = rules.lower_jing = false;
  return Room(std::move(rules));
}

KindSet Room::WildKinds(Tile indicator) const {
  KindSet jing = JingKinds(indicator);
  if (jing != 0 && rules_.jing_wild != JingWild::kBoth) {
    jing = Kind(rules_.jing_wild == JingWild::kMain ? indicator
                                                    : NextKind(indicator));
  }
  return rules_.wild_tiles | (rules_.jing_wild == JingWild::kNone ? 0 : jing);
}

Tile Room::NextKind(Tile tile) const {
  KindSet cycle = GroupKinds(GroupOf(tile)) & rules_.tiles;
  if (IsHonour(tile) && rules_.honour_order != HonourOrder::kRing) {
    cycle &= tile < kRedDragon ? kWindKinds : kDragonKinds;
  }
  if (tile >= kRedDragon &&
      rules_.honour_order == HonourOrder::kDragonsReversed) {
    const KindSet earlier = cycle & (Kind(tile) - 1);
    return std::bit_width(earlier != 0 ? earlier : cycle) - 1;
  }
  const KindSet later = cycle & ~(2 * Kind(tile) - 1);
  return std::countr_zero(later != 0 ? later : cycle);
}

}  // namespace zimo
