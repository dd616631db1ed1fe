#include "env/scoring/made_up_win.h"

#include <algorithm>
#include <cstddef>

#include "base/bits.h"
#include "base/small_vector.h"
#include "env/hand/rare_shapes.h"
#include "env/hand/shapes.h"
#include "env/scoring/win_facts.h"

namespace zimo {
namespace {

// Most patterns allow only some kinds, which chance alone would never keep to.
constexpr auto kThemes = std::to_array<KindSet>(
    {kAllKinds, kAllKinds, kSuitKinds, GroupKinds(0), GroupKinds(1),
     GroupKinds(2), GroupKinds(0) | kHonourKinds, GroupKinds(1) | kHonourKinds,
     GroupKinds(2) | kHonourKinds, GroupKinds(0) | GroupKinds(1), kHonourKinds,
     kTerminalKinds, kOrphanKinds, k258Kinds, kSuitKinds & ~kTerminalKinds});

class WinMaker {
 public:
  WinMaker(const Room& room, const WinGenes& genes)
      : room_(room), rules_(room.rules()), genes_(genes) {}

  std::optional<MadeUpWin> Make() {
    Win& win = made_.win;
    if (rules_.void_suit) win.void_kinds = GroupKinds(Below(kSuits));
    const Tile indicator = rules_.jing ? OneOf(rules_.tiles) : kNoTile;
    win.wild_kinds = room_.WildKinds(indicator);
    kinds_ = kThemes[Below(kThemes.size())] & rules_.tiles & ~win.void_kinds;
    // Each part has its own genes, however many the others use.
    next_ = 4;
    if (kinds_ == 0 || !MakeShape()) return std::nullopt;
    next_ = 24;
    PutInWilds();
    next_ = 34;
    if (!Gather() || !ChooseWay(indicator)) return std::nullopt;
    next_ = 44;
    ChooseSeats();
    return made_;
  }

 private:
  int Below(std::size_t limit) {
    return static_cast<int>(genes_[next_++] % limit);
  }
  Tile OneOf(KindSet kinds) {
    return NthSetBit(kinds, Below(CountKinds(kinds)));
  }
  // From 0 to `most`, where the room has the rule for it.
  int UpTo(int most, bool possible) {
    const int number = Below(most + 1);
    return possible ? number : 0;
  }

  bool MakeShape() {
    constexpr int kWaysToSets = 4;
    const int choice = Below(kWaysToSets + 1 + RareShapes().size());
    if (choice < kWaysToSets) return MakeSets(/*melds_allowed=*/choice > 0);
    if (choice > kWaysToSets) {
      return MakeRare(RareShapes()[choice - kWaysToSets - 1]);
    }
    for (int pair = 0; pair < kPairsInHand; ++pair) {
      AddConcealed(OneOf(kinds_), 2);
    }
    return rules_.seven_pairs;
  }

  bool MakeSets(bool melds_allowed) {
    const KindSet runs =
        RunsIn(kinds_) |
        (rules_.honour_runs && (kHonourKinds & ~kinds_) == 0 ? kHonourRunNames
                                                             : 0);
    for (int set = 0; set < kSetsInHand; ++set) {
      const bool run = Below(2) == 0 && runs != 0;
      const Tile tile = OneOf(run ? runs : kinds_);
      const MeldKind kind = ChooseMeld(run);
      if (melds_allowed && kind != MeldKind::kNone) {
        made_.win.melds.Add({kind, tile});
        continue;
      }
      for (const Tile member : SetBits(run ? RunNamed(tile) : Kind(tile))) {
        AddConcealed(member, run ? 1 : 3);
      }
    }
    AddConcealed(OneOf(kinds_), 2);
    return true;
  }

  MeldKind ChooseMeld(bool run) {
    const int choice = Below(4);
    if (run) {
      return choice % 2 == 1 && rules_.chow ? MeldKind::kChow : MeldKind::kNone;
    }
    if (choice == 1 && rules_.pung) return MeldKind::kPung;
    if (choice == 2 &&
        (rules_.direct_kong || (rules_.added_kong && rules_.pung))) {
      return MeldKind::kKong;
    }
    return choice == 3 && rules_.concealed_kong ? MeldKind::kConcealedKong
                                                : MeldKind::kNone;
  }

  // Adds tiles that bring the shape nearer until it is there.
  bool MakeRare(const RareShape& shape) {
    if (!shape.allowed(rules_)) return false;
    const Meld meld = {ChooseMeld(/*run=*/false), OneOf(kinds_)};
    if (Below(2) == 0 && meld.kind != MeldKind::kNone) {
      made_.win.melds.Add(meld);
    }
    TileBag tiles;
    while (tiles.size() + 3 * made_.win.melds.size() <= kDealtTiles) {
      const KindSet wanted =
          shape
              .distance(room_, Hand(tiles, made_.win.melds, 0),
                        Distance::kNever)
              .wanted;
      if (wanted == 0) return false;
      const Tile tile =
          OneOf((wanted & kinds_) != 0 ? wanted & kinds_ : wanted);
      tiles.Add(tile);
      AddConcealed(tile, 1);
    }
    return true;
  }

  void AddConcealed(Tile tile, int copies) {
    for (int copy = 0; copy < copies; ++copy) concealed_.push_back(tile);
  }

  void PutInWilds() {
    const KindSet wild_kinds = made_.win.wild_kinds;
    const int most = kCopies * CountKinds(wild_kinds);
    const int wilds =
        std::min(UpTo(2 * most + 1, true) - most - 1, concealed_.size());
    const int first = Below(concealed_.size());
    for (int i = 0; i < wilds; ++i) {
      concealed_[(first + i) % concealed_.size()] = OneOf(wild_kinds);
    }
  }

  bool Gather() {
    Win& win = made_.win;
    TileBag all = win.melds.Tiles();
    int melded = 0;
    for (const Meld& meld : win.melds) melded += meld.IsKong() ? kCopies : 3;
    if (!rules_.claim_wilds && (all.kinds() & win.wild_kinds) != 0) {
      return false;
    }
    for (const Tile tile : concealed_) win.hand.Add(tile);
    all += win.hand;
    win.tile = concealed_[Below(concealed_.size())];
    win.hand.Remove(win.tile);
    copies_of_tile_ = all.Count(win.tile);
    return all.size() == melded + concealed_.size();  // No fifth was dropped.
  }

  bool ChooseWay(Tile indicator) {
    Win& win = made_.win;
    WinWay& way = win.way;
    const bool kong = std::ranges::any_of(win.melds, &Meld::IsKong);
    const bool closed =
        win.melds.size() == win.melds.Count(MeldKind::kConcealedKong);
    win.setting.seat_wind = Below(rules_.players);
    const bool deals = win.setting.seat_wind == 0;
    const int source = Below(5);
    const bool last = Below(3) == 0;
    const bool first = Below(4) == 0 && !last;
    const bool after_kong = Below(3) == 0;
    way.last_copy = Below(2) == 0 && win.hand.Count(win.tile) == 0;
    way.no_rival_wilds = Below(2) == 0;
    way.self_draw = source < 2;
    if (way.self_draw) {
      way.last = last;
      way.sea = last && rules_.sea_zone > 0;
      way.replacement =
          after_kong &&
          (kong || (win.tile == indicator && rules_.indicator_is_replacement));
      way.first_turn = first && closed;
      way.heavenly = first && win.melds.empty() && deals;
      way.earthly = first && win.melds.empty() && !deals;
      return true;
    }
    way.rob = source == 4;
    way.after_kong = after_kong && AllowsKongs(rules_);
    way.last_discard = last && !way.rob;
    way.first_discard =
        first && win.melds.empty() && !deals && !way.rob && !way.after_kong;
    if (!rules_.claim_wilds && Contains(win.wild_kinds, win.tile)) return false;
    return way.rob ? rules_.rob_kongs && copies_of_tile_ == 1
                   : rules_.discard_wins;
  }

  void ChooseSeats() {
    SeatSetting& setting = made_.win.setting;
    constexpr std::array kCalls = {Declared::kNo, Declared::kAtDeal,
                                   Declared::kFirstTurn, Declared::kInPlay};
    const auto declared = [&] {
      const Declared call = kCalls[UpTo(
          kCalls.size() - 1, rules_.ready_call != ReadyCall::kNever)];
      if (call == Declared::kAtDeal && !rules_.ready_at_deal) {
        return Declared::kNo;
      }
      return call == Declared::kInPlay &&
                     rules_.ready_call == ReadyCall::kFirstTurn
                 ? Declared::kFirstTurn
                 : call;
    };
    setting.declared = declared();
    setting.round_wind = UpTo(3, rules_.round_winds);
    setting.streak = 1 + UpTo(rules_.hands_per_match - 1, true);
    setting.wilds_discarded =
        UpTo(kCopies * CountKinds(made_.win.wild_kinds), true);
    setting.main_jing_discarded = UpTo(kCopies, rules_.jing);
    setting.second_jing_discarded = UpTo(kCopies, rules_.jing);
    made_.hits = UpTo(rules_.bonus_tiles, true);

    SeatSetting other = setting;
    other.declared = declared();
    other.seat_wind = Below(2) == 0 && setting.seat_wind != 0 ? 0 : 1;
    Melds melds;
    for (int meld = 0; meld < kSetsInHand; ++meld) {
      const MeldKind kind = ChooseMeld(Below(2) == 0);
      if (kind != MeldKind::kNone) melds.Add({kind});
    }
    Facts& payer = made_.payer;
    SetSeatFacts(melds, other, payer);
    const WinWay& way = made_.win.way;
    // One number serves for all that the payer has had to do with the win.
    const int part = Below(60);
    payer[Fact::kFed] = !way.self_draw && (part % 2 == 0 || !rules_.all_pay);
    payer[Fact::kFedKong] =
        way.replacement && rules_.direct_kong && part % 2 == 0;
    payer[Fact::kFedMelds] = std::min(part % 5, made_.win.melds.size());
    payer[Fact::kTookMelds] = std::min<int>(part / 12, payer[Fact::kOpenMelds]);
    payer[Fact::kHits] = UpTo(rules_.bonus_tiles, true);
  }

  const Room& room_;
  const Rules& rules_;
  const WinGenes& genes_;
  int next_ = 0;
  KindSet kinds_ = 0;
  SmallVector<Tile, kDealtTiles + 1> concealed_;
  int copies_of_tile_ = 0;
  MadeUpWin made_;
};

}  // namespace

std::optional<MadeUpWin> MakeUpWin(const Room& room, const WinGenes& genes) {
  return WinMaker(room, genes).Make();
}

}  // namespace zimo
