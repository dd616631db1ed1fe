#include "env/query/hand_query.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <tuple>
#include <utility>

#include "base/bits.h"
#include "env/hand/outlook.h"
#include "env/look_ahead/look_ahead.h"
#include "env/query/tile_census.h"
#include "env/scoring/scorer.h"

namespace zimo {
namespace {

Status CountTiles(const Room& room, const LoneHand& hand, TileCensus& census) {
  const Rules& rules = room.rules();
  if (hand.indicator != kNoTile && !rules.jing) {
    return BadInput("indicator: these rules have no jing");
  }
  ZIMO_RETURN_IF_ERROR(CheckInTileSet(rules, hand.indicator).In("indicator"));
  if (hand.void_suit.named() && !rules.void_suit) {
    return BadInput("void: these rules have no void suit");
  }
  ZIMO_RETURN_IF_ERROR(census.Add(hand.tiles).In("hand"));
  for (const Meld& meld : hand.melds) {
    ZIMO_RETURN_IF_ERROR(CheckMeldAllowed(rules, meld).In("melds"));
    ZIMO_RETURN_IF_ERROR(census.Add(meld.Tiles()).In("melds"));
    if (!rules.claim_wilds &&
        (meld.Tiles().kinds() & room.WildKinds(hand.indicator)) != 0) {
      return BadInput("melds: these rules meld no wild tile");
    }
  }
  return Ok();
}

Status CheckWay(const Rules& rules, const LoneHand& hand, const WinWay& way) {
  const bool first_draw = way.heavenly || way.earthly;
  if (way.rob && way.self_draw) {
    return BadInput("how: rob is not a self-draw, so it must stand alone");
  }
  if (way.first_discard && (way.self_draw || way.rob || !hand.melds.empty())) {
    return BadInput("how: first_discard is a discard, before any meld");
  }
  if ((way.after_kong || way.last_discard) && way.self_draw) {
    return BadInput(
        "how: after_kong and last_discard are another seat's tile, not a "
        "self-draw");
  }
  if (way.rob && way.last_discard) {
    return BadInput("how: no kong is made when no tile is left");
  }
  if (way.heavenly && way.earthly) {
    return BadInput("how: heavenly is the dealer's and earthly is not");
  }
  if (first_draw && (way.replacement || way.sea || way.last)) {
    return BadInput("how: a first draw cannot be replacement, sea or last");
  }
  if (first_draw && !hand.melds.empty()) {
    return BadInput("how: a first draw comes before any meld");
  }
  // With jing, the face-up indicator can lie in the sea zone.
  if (way.sea && way.replacement && !rules.jing) {
    return BadInput("how: no kong replacement is drawn in the sea zone");
  }
  return Ok();
}

// No win, unless the room allows this one.
Score ScoreAllowed(const Room& room, const Win& win) {
  const Rules& rules = room.rules();
  if (!win.way.self_draw &&
      (!(win.way.rob ? rules.rob_kongs : rules.discard_wins) ||
       (!rules.claim_wilds && Contains(win.wild_kinds, win.tile)))) {
    return {};
  }
  const Score score = ScoreWin(room, win);
  if (CountsEnough(rules, win.way, score)) return score;
  Score none;
  none.unmet = score.unmet;
  none.is_short = score.wins;
  none.count = score.count;
  return none;
}

Win HoldingOf(const Room& room, const LoneHand& hand) {
  return {hand.tiles,  hand.melds, room.WildKinds(hand.indicator),
          kNoTile,     {},         hand.void_suit.kinds(),
          hand.setting};
}

std::optional<int> Shanten(Distance distance) {
  if (distance.missing == Distance::kNever) return std::nullopt;
  return distance.missing - 1;
}

Hint::Wait ValueWait(const Room& room, Win win, const TileBag& unseen) {
  win = AsIfDeclared(room.rules(), win);
  Hint::Wait wait = {win.tile, unseen.Count(win.tile)};
  wait.discard_value = ScoreAllowed(room, win).value;
  win.way.self_draw = true;
  Score score = ScoreAllowed(room, win);
  if (!score.wins && MayDeclareWhenReady(room.rules())) {
    win.setting.declared = Declared::kInPlay;
    score = ScoreAllowed(room, win);
  }
  wait.value = score.value;
  return wait;
}

// Lower is better.
auto StandingOf(const Hint::Option& option) {
  return std::tuple(option.shanten, -option.unseen, -option.tile);
}

// The nearest distances over the void suits that a hand has, or could name.
class Nearest {
 public:
  Nearest(const Room& room, Win holding, KindSet discards,
          const TileBag& unseen)
      : room_(room), discards_(discards), unseen_(unseen) {
    if (!room.rules().void_suit || holding.void_kinds != 0) {
      Consider(holding, kEffortToHint);
      return;
    }
    SearchEffort effort = kEffortToHint;
    effort.work /= 2;  // One suit is as a rule too poor a choice to need much.
    for (int suit = 0; suit < kSuits; ++suit) {
      holding.void_kinds = GroupKinds(suit);
      Consider(holding, effort);
    }
  }

  Hint::Option OptionOf(Tile discard, Distance distance) const {
    return {discard, distance.missing - 1, distance.wanted,
            unseen_.CountIn(distance.wanted)};
  }

  Distance win;
  Distance sets;
  Distance seven_pairs;
  std::array<Distance, kMostRareShapes> rare;
  std::array<Distance, kKinds> after;  // By discard.
  std::array<std::optional<Hint::Route>, kTiers> routes;

 private:
  void Consider(const Win& holding, const SearchEffort& effort) {
    if ((holding.melds.Tiles().kinds() & holding.void_kinds) != 0) return;
    const KindSet held = DiscardsIfDue(holding.hand);
    const LookAhead ahead(room_, holding, held, effort);
    win = Nearer(win, ahead.WinNow());
    for (const Tile tile : SetBits(held)) {
      after[tile] = Nearer(after[tile], ahead.win()[ahead.LaneOf(tile)]);
    }
    if (held == 0) ConsiderRoutes(ahead, kNoTile, kWholeHandLane);
    for (const Tile tile : SetBits(held & discards_)) {
      ConsiderRoutes(ahead, tile, ahead.LaneOf(tile));
    }
    ConsiderShapes(ahead.hand());
  }

  void ConsiderRoutes(const LookAhead& ahead, Tile discard, int lane) {
    const Distance any = ahead.win()[lane];
    for (int tier = 0; tier < kTiers; ++tier) {
      Distance distance = ahead.tier(tier).distance[lane];
      if (distance.missing >= Distance::kNever) continue;
      // Some of the route's own hands may have proved not to be legal.
      if (distance.missing == any.missing) distance.wanted &= any.wanted;
      const Hint::Option option = OptionOf(discard, distance);
      std::optional<Hint::Route>& best = routes[tier];
      if (distance.wanted == 0 ||
          (best && StandingOf(best->best) <= StandingOf(option))) {
        continue;
      }
      const int route = ahead.tier(tier).RouteIn(lane);
      const Appraisal& appraisal = ahead.appraisal(route);
      best = {room_.routes().WordsOf(route, ahead.seat(), appraisal),
              room_.routes().routes()[route].shape, appraisal.value,
              appraisal.call_count(), option};
    }
  }

  void ConsiderShapes(const Hand& hand) {
    const Outlook now = HandAnalysis(room_, hand).Now();
    sets = Nearer(sets, now.sets);
    seven_pairs = Nearer(seven_pairs, now.seven_pairs);
    auto nearest = rare.begin();
    for (const RareShape& shape : RareShapes()) {
      if (shape.allowed(room_.rules())) {
        *nearest =
            Nearer(*nearest, shape.distance(room_, hand, Distance::kNever));
      }
      ++nearest;
    }
  }

  const Room& room_;
  const KindSet discards_;
  const TileBag& unseen_;
};

// Only the kinds of `allowed` may be discarded.
Hint MakeHint(const Room& room, Win holding, const TileBag& unseen,
              KindSet allowed = kAllKinds) {
  const TileBag tiles = holding.hand;
  const KindSet discards =
      allowed &
      DiscardableKinds(tiles, holding.wild_kinds,
                       room.rules().void_first ? holding.void_kinds : 0);
  const Nearest nearest(room, holding, discards, unseen);
  Hint hint;
  hint.shanten = nearest.win.missing - 1;
  for (const std::optional<Hint::Route>& route : nearest.routes) {
    if (route) hint.routes.push_back(*route);
  }
  hint.sets_shanten = Shanten(nearest.sets);
  hint.seven_pairs_shanten = Shanten(nearest.seven_pairs);
  for (std::size_t i = 0; i < RareShapes().size(); ++i) {
    if (const std::optional<int> shanten = Shanten(nearest.rare[i])) {
      hint.rare_shapes.push_back({RareShapes()[i].fact, *shanten});
    }
  }
  if (tiles.size() % 3 == 1) {
    hint.accepts = nearest.win.wanted;
    hint.unseen = unseen.CountIn(hint.accepts);
    for (const Tile tile : SetBits(hint.shanten == 0 ? hint.accepts : 0)) {
      holding.tile = tile;
      hint.waits.push_back(ValueWait(room, holding, unseen));
    }
    return hint;
  }
  for (const Tile tile : SetBits(discards)) {
    hint.discards.push_back(nearest.OptionOf(tile, nearest.after[tile]));
  }
  std::ranges::sort(hint.discards, {}, StandingOf);
  return hint;
}

}  // namespace

StatusOr<Score> ScoreHand(const Room& room, const LoneHand& hand, Tile tile,
                          WinWay way) {
  const Rules& rules = room.rules();
  TileCensus census(rules);
  ZIMO_RETURN_IF_ERROR(CountTiles(room, hand, census));
  const int expected = kDealtTiles - 3 * hand.melds.size();
  if (tile == kNoTile && hand.tiles.size() != expected) {
    return BadInput("hand: has ", hand.tiles.size(),
                    " tiles, but a win has 14, less 3 for each meld");
  }
  if (hand.tiles.size() != expected) {
    return BadInput("hand: has ", hand.tiles.size(), " tiles, but with ",
                    hand.melds.size(), " melds it needs ", expected,
                    " besides the winning tile");
  }
  if (tile == kNoTile) {
    return BadInput("tile: is missing; give it, or put it last in the hand");
  }
  ZIMO_RETURN_IF_ERROR(census.Add(tile).In("tile"));
  way.self_draw |= way.replacement || way.sea || way.heavenly || way.earthly ||
                   way.last || way.first_turn;
  ZIMO_RETURN_IF_ERROR(CheckWay(rules, hand, way));
  Win win = HoldingOf(room, hand);
  win.tile = tile;
  win.way = way;
  ZIMO_RETURN_IF_ERROR(CheckReplacement(rules, win, hand.indicator).In("how"));
  if (way.rob && census.counted().Count(tile) > 1) {
    return BadInput("how: a robbed kong has all four ", TileText(tile),
                    ", so the winner can hold no other");
  }
  return ScoreAllowed(room, win);
}

Status CheckReplacement(const Rules& rules, const Win& win, Tile indicator) {
  const bool has_kong = win.melds.Count(MeldKind::kKong) +
                            win.melds.Count(MeldKind::kConcealedKong) >
                        0;
  if (!win.way.replacement || has_kong) return Ok();
  if (!rules.jing || !rules.indicator_is_replacement) {
    return BadInput("a replacement needs a kong in the melds");
  }
  if (win.tile == indicator) return Ok();
  return BadInput(
      "a replacement needs a kong in the melds, or else is the indicator");
}

Score ScorePosition(const Position& position) {
  if (!position.by_rules().Has(Action::Win())) return {};
  return ScoreWin(position.view().room(), position.view().PendingWin());
}

SmallVector<Tile, 2 * kCopies> WildMeanings(const Win& win,
                                            const Score& score) {
  if (!score.wins) return {};
  TileBag naturals = win.hand.Only(~win.wild_kinds);
  if (!win.way.self_draw || !Contains(win.wild_kinds, win.tile)) {
    naturals.Add(win.tile);
  }
  SmallVector<Tile, 2 * kCopies> meanings;
  const auto place = [&](Tile tile) {
    if (naturals.Count(tile) == 0) meanings.push_back(tile);
    naturals.Remove(tile);
  };
  for (const Tile tile : SetBits(score.singles)) place(tile);
  for (const Group& group : score.groups) {
    for (int i = 0; i < group.size(); ++i) place(group[i]);
  }
  return meanings;
}

StatusOr<Hint> HintHand(const Room& room, const LoneHand& hand) {
  TileCensus census(room.rules());
  ZIMO_RETURN_IF_ERROR(CountTiles(room, hand, census));
  const int waiting = kDealtTiles - 3 * hand.melds.size();
  if (hand.tiles.size() != waiting && hand.tiles.size() != waiting + 1) {
    return BadInput("hand: has ", hand.tiles.size(), " tiles, but with ",
                    hand.melds.size(), " melds it needs ", waiting, " or ",
                    waiting + 1);
  }
  TileBag seen = census.counted();
  if (hand.indicator != kNoTile) seen.Add(hand.indicator);
  return MakeHint(room, HoldingOf(room, hand),
                  seen.Complement(room.rules().tiles));
}

Hint HintView(const SeatView& view) {
  KindSet allowed = kAllKinds;
  // A locked hand can give up only the tile just drawn.
  if (view.hand_is_fixed()) {
    allowed = view.own().drawn == kNoTile ? 0 : Kind(view.own().drawn);
  }
  return MakeHint(view.room(), view.Holding(), view.Unseen(), allowed);
}

}  // namespace zimo
