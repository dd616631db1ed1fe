// Scoring by patterns against a slow scorer, which tries every meaning of each
// wild tile and every way to group the result, and works from lists of tiles.

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/bits.h"
#include "env/look_ahead/legal_analysis.h"
#include "env/notation.h"
#include "env/rules/pattern_table.h"
#include "env/scoring/scorer.h"
#include "gtest/gtest.h"
#include "tests/env/hand/brute_force.h"
#include "tests/env/hand/random_hands.h"
#include "tests/support/hands.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

using Tiles = std::vector<int>;
using NamedFacts = std::map<std::string, int>;
using std::ranges::all_of;
using std::ranges::any_of;
using std::ranges::count;
using std::ranges::count_if;

bool Honour(int tile) { return tile >= 27; }
bool Terminal(int tile) {
  return tile < 27 && (tile % 9 == 0 || tile % 9 == 8);
}
bool Orphan(int tile) { return Honour(tile) || Terminal(tile); }
bool Is258(int tile) { return tile < 27 && tile % 3 == 1; }
bool IsRun(const Tiles& group) {
  return group.size() == 3 && group[0] != group[1];
}
bool IsPung(const Tiles& group) {
  return group.size() >= 3 && group[0] == group[1];
}

// Visits each way to split sorted `tiles` into so many sets and pairs.
void Split(const Tiles& tiles, int sets, int pairs, std::vector<Tiles>& groups,
           const std::function<void()>& visit) {
  if (tiles.empty()) return visit();
  const int low = tiles[0];
  for (const Tiles& group :
       {Tiles{low, low}, Tiles{low, low, low}, Tiles{low, low + 1, low + 2}}) {
    const bool pair = group.size() == 2;
    if ((pair ? pairs : sets) == 0 ||
        (IsRun(group) && (Honour(low) || low % 9 > 6)) ||
        !std::ranges::includes(tiles, group)) {
      continue;
    }
    Tiles rest;
    std::ranges::set_difference(tiles, group, std::back_inserter(rest));
    groups.push_back(group);
    Split(rest, sets - !pair, pairs - pair, groups, visit);
    groups.pop_back();
  }
}

NamedFacts FactsOf(const Win& win, const Tiles& concealed,
                   const std::vector<Tiles>& hand_groups, int winning) {
  std::vector<Tiles> groups = hand_groups;
  Tiles outside_kongs = concealed;
  NamedFacts facts;
  for (const Meld& meld : win.melds) {
    const int low = meld.tile;
    groups.push_back(meld.kind == MeldKind::kChow
                         ? Tiles{low, low + 1, low + 2}
                         : Tiles(meld.IsKong() ? 4 : 3, low));
    if (!meld.IsKong()) {
      std::ranges::copy(groups.back(), std::back_inserter(outside_kongs));
    }
    ++facts["melds"];
    facts["kongs"] += meld.IsKong();
    facts["chows"] += meld.kind == MeldKind::kChow;
    facts["open_melds"] += meld.kind != MeldKind::kConcealedKong;
    facts["concealed_kongs"] += meld.kind == MeldKind::kConcealedKong;
  }
  Tiles all;
  for (const Tiles& group : groups) {
    std::ranges::copy(group, std::back_inserter(all));
  }
  const bool sets = groups.size() == 5;
  const int pair =
      sets ? (*std::ranges::find(groups, 2U, &Tiles::size))[0] : -1;
  facts["sets"] = sets;
  facts["seven_pairs"] = groups.size() == 7;
  facts["thirteen_orphans"] = groups.size() == 14;
  facts["all_pungs"] = count_if(groups, IsPung) == 4;
  facts["all_runs"] = count_if(groups, IsRun) == 4;
  facts["honours"] = count_if(all, Honour);
  for (const int one : {0, 9, 18}) {
    const int size = count_if(
        all, [one](int tile) { return tile >= one && tile < one + 9; });
    facts["suits"] += size > 0;
    facts["longest_suit"] = std::max(facts["longest_suit"], size);
    facts["straight"] |= all_of(Tiles{one, one + 3, one + 6}, [&](int low) {
      return count(groups, Tiles{low, low + 1, low + 2}) > 0;
    });
  }
  facts["pure_suit"] = facts["suits"] == 1 && facts["honours"] == 0;
  facts["half_suit"] = facts["suits"] == 1 && facts["honours"] > 0;
  facts["all_honours"] = all_of(all, Honour);
  facts["no_terminals"] = !any_of(all, Orphan);
  facts["terminal_in_every_group"] =
      all_of(groups, [](const Tiles& group) { return any_of(group, Orphan); });
  facts["only_terminals"] = all_of(all, Terminal);
  facts["only_terminals_and_honours"] = all_of(all, Orphan);
  facts["only_258"] = all_of(all, Is258);
  facts["pair_258"] = sets && Is258(pair);
  facts["dragon_pair"] = pair >= 31;
  facts["wind_pair"] = pair >= 27 && pair < 31;
  facts["no_open_meld"] = facts["melds"] == facts["concealed_kongs"];
  facts["tile_rank"] = Honour(winning) ? 10 : winning % 9 + 1;
  facts["wins_on_wild"] = Contains(win.wild_kinds, win.tile);
  const TileBag faces = win.hand.With(win.tile);
  for (int tile = 0; tile < kKinds; ++tile) {
    facts["honour_faces"] +=
        Honour(tile) && (faces + win.melds.Tiles()).Count(tile) > 0;
    facts["wilds_used"] +=
        std::max<int>(count(concealed, tile) - faces.Count(tile), 0);
  }
  facts["wins_on_four"] = count(concealed, winning) >= 4;
  facts["concealed_triplets"] =
      count_if(hand_groups, IsPung) + facts["concealed_kongs"];
  for (int tile = 0; tile < kKinds; ++tile) {
    facts["four_alikes"] += count(outside_kongs, tile) / 4;
    facts["twin_runs"] +=
        count(hand_groups, Tiles{tile, tile + 1, tile + 2}) / 2;
  }
  for (const Tiles& group : groups) {
    if (IsPung(group) && Honour(group[0])) {
      ++facts[group[0] < 31 ? "wind_triplets" : "dragon_triplets"];
    }
  }
  return facts;
}

class SlowScorer {
 public:
  SlowScorer(const Rules& rules, const Win& win) : rules_(rules), win_(win) {
    for (const Tile tile : SetBits(rules.tiles)) {
      PlainHand offered(win.hand, win.melds, win.wild_kinds);
      ++offered.naturals[tile];
      if (offered.by_face[tile] < kCopies && BruteWins(rules, offered)) {
        waits_.insert(tile);
      }
    }
    Tiles naturals;
    for (const Tile tile : SetBits(win.hand.kinds() & ~win.wild_kinds)) {
      naturals.insert(naturals.end(), win.hand.Count(tile), tile);
    }
    const int held_wilds = win.hand.CountIn(win.wild_kinds);
    const bool drew_wild =
        win.way.self_draw && Contains(win.wild_kinds, win.tile);
    wilds_ = held_wilds + drew_wild;
    for (const Tile winning :
         SetBits(drew_wild ? rules.tiles : Kind(win.tile))) {
      Tiles tiles = naturals;
      tiles.push_back(winning);
      Substitute(tiles, held_wilds, 0, winning);
    }
  }

  int best = -1;               // No win.
  std::set<std::string> seen;  // The facts that held on some reading.

 private:
  void Substitute(Tiles tiles, int wilds, int least, int winning) {
    if (wilds > 0) {
      tiles.push_back(0);
      for (const Tile tile : SetBits(rules_.tiles >> least << least)) {
        tiles.back() = tile;
        Substitute(tiles, wilds - 1, tile, winning);
      }
      return;
    }
    std::ranges::sort(tiles);
    if (!rules_.fifth_copies &&
        any_of(tiles, [&](int tile) { return count(tiles, tile) > 4; })) {
      return;
    }
    std::vector<Tiles> groups;
    const auto score = [&] {
      Score(FactsOf(win_, tiles, groups, winning), winning);
    };
    Split(tiles, kSetsInHand - win_.melds.size(), 1, groups, score);
    if (!win_.melds.empty()) return;
    Split(tiles, 0, 7, groups, score);
    if (rules_.thirteen_orphans && all_of(tiles, Orphan) &&
        std::set(tiles.begin(), tiles.end()).size() == 13) {
      for (const int tile : tiles) groups.push_back({tile});
      score();
    }
  }

  void Score(NamedFacts facts, int winning) {
    if (rules_.pair_258 && facts["sets"] > facts["pair_258"]) return;
    if (rules_.void_suit && facts["suits"] == 3) return;
    facts["wilds"] = wilds_;
    facts["single_wait"] = waits_.size() == waits_.count(winning);
    int total = 0;
    for (const PatternRow& row : rules_.patterns) {
      total += row.value * facts[row.name];
      if (facts[row.name] > 0) seen.insert(row.name);
    }
    best = std::max(best, total);
  }

  const Rules& rules_;
  const Win& win_;
  std::set<int> waits_;
  int wilds_ = 0;
};

// Those that SlowScorer finds. The rare shapes and waits on anything have tests
// of their own.
std::vector<FactWord> FactsOfTiles() {
  std::vector<FactWord> words(kFactWords.begin(), &WordOf(Fact::kUnconnected));
  using enum Fact;
  for (const Fact fact :
       {kHonourFaces, kTileRank, kWinsOnWild, kWildsUsed, kNoOpenMeld, kKongs,
        kConcealedKongs, kMelds, kOpenMelds, kChows}) {
    words.push_back(WordOf(fact));
  }
  return words;
}

// A row for each fact of a hand that the rules allow, with weights that differ
// so that a wrong fact changes the sum.
Room WithARowForEachFact(std::string_view base, Random& random) {
  Rules rules = RoomOf(base).rules();
  rules.combine = Combine::kSum;
  rules.cap = 0;
  rules.patterns.clear();
  for (const FactWord& word : FactsOfTiles()) {
    PatternRow& row = rules.patterns.emplace_back(std::string(word.name));
    row.value = 1 + random.Below(9999);
    (word.most == 1 ? row.when.emplace_back() : row.per) = word.name;
    if (!Room::Create(rules).ok()) rules.patterns.pop_back();
  }
  return Must(Room::Create(rules));
}

TEST(PatternsBruteForceTest, EveryFactOfAHandMatches) {
  Random random(1);
  std::set<std::string> seen;
  int losses = 0;
  for (
      const std::string_view base :
      {R"({"preset": "shaanxi", "chow": true, "thirteen_orphans": true, "wild_tiles": "P"})",
       R"({"preset": "shaanxi", "chow": true, "pair_258": true, "jing": true})",
       R"({"preset": "hongzhong", "discard_wins": true})",
       R"({"preset": "sichuan", "chow": true})"}) {
    const Room room = WithARowForEachFact(base, random);
    const auto check = [&](const LoneHand& hand, Tile tile, bool self_draw) {
      const Win win = {hand.tiles.Without(tile),
                       hand.melds,
                       room.WildKinds(hand.indicator),
                       tile,
                       {.self_draw = self_draw}};
      const SlowScorer slow(room.rules(), win);
      const Score score = ScoreWin(room, win);
      EXPECT_EQ(score.wins ? score.count : -1, slow.best)
          << HandText(hand) << " on " << TileText(tile) << " in " << base;
      seen.insert(slow.seen.begin(), slow.seen.end());
      losses += !score.wins;
    };
    for (int i = 0; i < 250 && !HasFailure(); ++i) {
      const LoneHand hand =
          RandomHand(room, room.has_wilds() ? i % 3 : 0, i % 7 == 0, random);
      check(hand, RandomTileOf(hand.tiles, random), i % 2 == 0);
    }
    // Random hands hardly ever reach these.
    for (const std::string_view tiles :
         {"123456789m 111p 55p", "111999m 111999p 11s",
          "222555m 888p 222s 55s"}) {
      const LoneHand hand = {
          BagOf(tiles), {}, room.rules().jing ? kEast : kNoTile};
      check(hand, RandomTileOf(hand.tiles, random), true);
    }
    if (room.rules().thirteen_orphans) {
      check({BagOf("11122233355566z"), {}}, kEast, true);
    }
  }
  EXPECT_GT(losses, 100);
  for (const FactWord& word : FactsOfTiles()) {
    EXPECT_TRUE(seen.contains(std::string(word.name))) << word.name;
  }
}

TEST(PatternsBruteForceTest, AHandIsReadyOnlyForWinsOfTheLeastValue) {
  const Room& room = RoomOf(R"({"preset": "hongzhong", "min_value": 2})");
  Random random(2);
  int ready = 0;
  int too_cheap = 0;
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    const LoneHand hand = RandomHand(room, i % 2, i % 3 == 0, random);
    Win win = {hand.tiles.Without(RandomTileOf(hand.tiles, random)),
               hand.melds,
               room.rules().wild_tiles,
               kNoTile,
               {.self_draw = true}};
    KindSet complete = 0;
    KindSet legal = 0;
    for (const Tile tile :
         SetBits(room.rules().tiles &
                 ~(win.hand + win.melds.Tiles()).AtLeast(kCopies))) {
      win.tile = tile;
      const Score score = ScoreWin(room, win);
      if (score.wins) complete |= Kind(tile);
      if (score.count >= 2) legal |= Kind(tile);
    }
    const Distance distance = LegalAnalysis(room, win).WinNow();
    EXPECT_EQ(KindsText(distance.missing == 1 ? distance.wanted : 0),
              KindsText(legal))
        << HandText(hand);
    ready += legal != 0;
    too_cheap += legal != complete;
  }
  EXPECT_GT(ready, 50);
  EXPECT_GT(too_cheap, 50);
}

TEST(PatternsBruteForceTest, AHandMakesForTheNearestPatternThatIsWorthEnough) {
  const Room& room =
      RoomOf(R"({"preset": "shaanxi", "honours": true, "min_value": 2,
      "patterns": [{"name": "half", "value": 2, "when": ["half_suit"]},
                   {"name": "pure", "value": 4, "when": ["pure_suit"]}]})");
  const Win holding = {BagOf("123456m 5p 9s E E E C C"), {}, 0, kNoTile, {}};
  const Distance distance = LegalAnalysis(room, holding).WinNow();
  EXPECT_EQ(distance.missing, 3);
  EXPECT_EQ(distance.wanted & ~(GroupKinds(0) | kHonourKinds), 0);
}

}  // namespace

}  // namespace zimo
