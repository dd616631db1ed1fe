#include "env/routes/room_summary.h"

#include <algorithm>

#include "base/bits.h"
#include "env/rules/share.h"

namespace zimo {
namespace {

void SummarizePlay(const Rules& rules, const CompiledRows& rows,
                   RoomSummary& out) {
  out.players = rules.players;
  out.kinds = CountKinds(rules.tiles);
  out.honour_kinds = CountKinds(rules.tiles & kHonourKinds);
  out.wild_kinds = CountWildKinds(rules);
  out.chows = rules.chow ? rules.most_chows : 0;
  out.pungs = rules.pung;
  out.direct_kongs = rules.direct_kong;
  out.added_kongs = rules.added_kong;
  out.discard_wins = rules.discard_wins;
  out.rob_kongs = rules.rob_kongs;
  out.multiple_winners = rules.multiple_winners;
  out.all_pay = rules.all_pay;
  out.winner_leaves = rules.after_win == AfterWin::kOut;
  out.winner_is_locked = rules.after_win == AfterWin::kLocked;
  out.must_win = rules.must_win;
  out.passing_bars = rules.passed_win != PassedWin::kFree;
  out.void_suit = rules.void_suit;
  out.exchange = rules.exchange;
  out.late_ready_call = MayDeclareWhenReady(rules);
  out.ready_face_down = rules.ready_face_down;
  out.min_suit_tiles = rules.min_suit_tiles;
  out.pair_258 = rules.pair_258;
  out.seven_pairs = rules.seven_pairs;
  out.scattered_shapes = rules.unconnected + rules.knitted + rules.honour_runs +
                         (rules.any_fourteen != 0);
  out.sea_zone = rules.sea_zone;
  out.has_liability = !rules.liable.empty();
  out.refunds_kongs = std::ranges::any_of(
      rows.settlements, &CompiledSettlement::moves_kong_money);
}

void SummarizeWins(const Rules& rules, const CompiledRows& rows,
                   const RouteBook& routes, RoomSummary& out) {
  const Facts usual = UsualSeat();
  const auto pay_of = [&](const Facts& seat, bool declares) -> std::uint8_t {
    const Appraisal win = routes.PlainWinOf(seat, declares);
    return win.legality == Legality::kNever ? 0 : win.pay_byte;
  };
  const bool declares = routes.plain_declares();
  Facts melded = AfterCall(usual, MeldCall::kPung);
  out.pay_with_meld = pay_of(melded, declares);
  while (melded[Fact::kMelds] < kSetsInHand) {
    melded = AfterCall(melded, MeldCall::kPung);
  }
  out.pay_with_four = pay_of(melded, declares);
  out.pay_with_kong = pay_of(AfterCall(usual, MeldCall::kDirectKong), declares);
  out.silent_pay = pay_of(usual, /*declares=*/false);
  if (rules.ready_call != ReadyCall::kNever) {
    Facts declared = usual;
    declared[Fact::kDeclared] = 1;
    declared[Fact::kDeclaredFirstTurn] =
        rules.ready_call == ReadyCall::kFirstTurn;
    out.declared_pay = pay_of(declared, /*declares=*/false);
  }
  RouteBook::Scratch scratch;
  const Appraisal sets = routes.For(usual, scratch)[0];
  out.plain_legality =
      sets.call_count() > 0 ? 0 : static_cast<int>(sets.legality);

  const Appraisal plain = routes.PlainWinOf(usual, declares);
  const auto share = [&](int value, bool self_draw, bool deals, int hits) {
    Facts facts = usual;
    facts[self_draw ? Fact::kSelfDraw : Fact::kDiscard] = 1;
    facts[Fact::kFed] = !self_draw;
    Facts winner = facts;
    winner[Fact::kDealer] = deals;
    return ShareOf(rules, rows, winner, facts, static_cast<float>(value),
                   BonusOf<float>(rules, hits)) /
           routes.plain_pay();
  };
  const auto others = static_cast<float>(rules.players - 1);
  out.self_draw_pay = AmountByte(others * share(plain.value, true, false, 0));
  out.dealer_pay = AmountByte(others * share(plain.value, true, true, 0));
  if (rules.bonus_tiles > 0) {
    out.bonus_pay = AmountByte(others * share(plain.value, true, false, 1));
  }
  if (plain.discard_value > 0) {
    out.feeder_pays = AmountByte(share(plain.discard_value, false, false, 0));
  }
}

// Rough sums of what the settlements move, in points from all the payers.
struct SettlementSums {
  SettlementSums(const Rules& rules, const CompiledRows& rows, int plain_value)
      : others(static_cast<float>(rules.players - 1)),
        direct_kong(static_cast<float>(rules.kong_payments.direct)),
        concealed_kong(others *
                       static_cast<float>(rules.kong_payments.concealed)),
        added_kong(others * static_cast<float>(rules.kong_payments.added)) {
    for (const CompiledSettlement& row : rows.settlements) {
      if (!row.moves_kong_money) Add(row, plain_value);
    }
  }

  void Add(const CompiledSettlement& row, int plain_value) {
    constexpr float kMeanRank = 6;
    const float each =
        static_cast<float>(row.points) * (row.by_rank ? kMeanRank : 1);
    const bool earns = row.of == Whose::kPayee && row.role != TileRole::kJing;
    if (earns) {
      if (row.Counts(Counted::kConcealedKong)) concealed_kong += others * each;
      if (row.Counts(Counted::kAddedKong)) added_kong += others * each;
      if (row.Counts(Counted::kDirectKong)) direct_kong += others * each;
      if (row.Counts(Counted::kFedKong)) direct_kong += each;
    }
    if (earns && row.role == TileRole::kAny &&
        (row.Counts(Counted::kTile) || row.Counts(Counted::kShownTile))) {
      for (const Tile tile : SetBits(row.tiles)) tiles[tile] += others * each;
    }
    const float sum =
        others * each *
        static_cast<float>(row.Counts(Counted::kBestWait) ? plain_value : 1);
    if (Favours(row, Fact::kReady, 1)) {
      (row.at == Moment::kWin ? ready_at_win : ready_at_end) += sum;
    }
    if (Favours(row, Fact::kHoldsVoid, 0)) void_fine += sum;
  }

  // Whether a seat is paid by the row, or spared it, for that value of a fact.
  static bool Favours(const CompiledSettlement& row, Fact fact, int value) {
    Facts with = UsualSeat();
    Facts without = with;
    with[fact] = value;
    without[fact] = 1 - value;
    return (row.payees.Passes(with) && !row.payees.Passes(without)) ||
           (row.payers.Passes(without) && !row.payers.Passes(with));
  }

  float others;
  float direct_kong;
  float concealed_kong;
  float added_kong;
  float ready_at_win = 0;
  float ready_at_end = 0;
  float void_fine = 0;
  std::array<float, kKinds> tiles = {};
};

}  // namespace

RoomDigest::RoomDigest(const Rules& rules, const CompiledRows& rows,
                       const RouteBook& routes) {
  SummarizePlay(rules, rows, summary);
  SummarizeWins(rules, rows, routes, summary);

  const auto amount = [&](auto points) {
    return AmountByte(static_cast<float>(points) / routes.plain_pay());
  };
  const SettlementSums sums(rules, rows, routes.plain_value());
  summary.direct_kong_pay = amount(sums.direct_kong);
  summary.concealed_kong_pay = amount(sums.concealed_kong);
  summary.added_kong_pay = amount(sums.added_kong);
  summary.ready_at_win_pay = amount(sums.ready_at_win);
  summary.ready_at_end_pay = amount(sums.ready_at_end);
  summary.void_fine = amount(sums.void_fine);
  const int others = rules.players - 1;
  if (rules.jing) summary.jing_pay = amount(others * rules.jing_points.main);
  summary.follow_pay = amount(others * rules.follow_payment);
  summary.purse = amount(rules.purse);
  std::ranges::transform(sums.tiles, tile_pay.begin(), amount);

  paid_kinds = rules.marked_tiles;
  for (Tile tile = 0; tile < kKinds; ++tile) {
    if (tile_pay[tile] > 0) paid_kinds |= Kind(tile);
  }
  minds_suits_and_stacks =
      rules.scoring == Scoring::kZui || rules.min_suit_tiles > 0 ||
      rules.void_suit ||
      std::ranges::any_of(routes.routes(), &Route::has_placements);
}

}  // namespace zimo
