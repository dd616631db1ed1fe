// Holds the rare shapes and runs of honours to plain lists of every hand that
// has them.

#include "env/hand/rare_shapes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bits.h"
#include "base/random.h"
#include "env/hand/completion.h"
#include "env/hand/outlook.h"
#include "env/scoring/scorer.h"
#include "gtest/gtest.h"
#include "tests/support/effort.h"
#include "tests/support/hands.h"
#include "tests/support/rooms.h"

namespace zimo {
namespace {

using Target = std::vector<Tile>;  // The concealed tiles of one complete hand.

std::vector<Target> EverySet(bool honour_runs) {
  std::vector<Target> sets;
  for (Tile a = 0; a < kKinds; ++a) {
    sets.push_back({a, a, a});
    for (Tile b = a + 1; b < kKinds; ++b) {
      for (Tile c = b + 1; c < kKinds; ++c) {
        const bool in_suit = c < 27 && a / 9 == c / 9 && c == a + 2;
        const bool of_honours = a >= 27 && (c <= 30 || a == 31);
        if (in_suit || (honour_runs && of_honours)) sets.push_back({a, b, c});
      }
    }
  }
  return sets;
}

// `start`, and then every mix of `count` sets and a pair.
void AddSetsAndPair(const Target& start, int count,
                    const std::vector<Target>& sets, std::size_t first,
                    std::vector<Target>& out) {
  for (Tile pair = 0; count == 0 && pair < kKinds; ++pair) {
    out.push_back(start);
    out.back().insert(out.back().end(), 2, pair);
  }
  for (std::size_t set = first; count > 0 && set < sets.size(); ++set) {
    Target more = start;
    more.insert(more.end(), sets[set].begin(), sets[set].end());
    AddSetsAndPair(more, count - 1, sets, set, out);
  }
}

// Every list of `size` tiles in rising order, each of which may_follow the
// rest.
void AddLists(Target& list, int size,
              const std::function<bool(const Target&, Tile)>& may_follow,
              std::vector<Target>& out) {
  if (std::ssize(list) == size) return out.push_back(list);
  for (Tile tile = list.empty() ? 0 : list.back(); tile < kKinds; ++tile) {
    if (!may_follow(list, tile)) continue;
    list.push_back(tile);
    AddLists(list, size, may_follow, out);
    list.pop_back();
  }
}

std::vector<Target> Lists(
    int size, const std::function<bool(const Target&, Tile)>& may_follow) {
  Target list;
  std::vector<Target> out;
  AddLists(list, size, may_follow, out);
  return out;
}

std::vector<Target> Knits() {
  std::vector<Target> knits;
  for (const char* text : {"147m258p369s", "147m369p258s", "258m147p369s",
                           "258m369p147s", "369m147p258s", "369m258p147s"}) {
    knits.push_back(Must(ParseTiles(text)));
  }
  return knits;
}

// Changes a few tiles of random targets, and compares each such hand's distance
// and wanted kinds with those to the nearest targets. A target may not need
// more copies than the melds leave, except where wild tiles can stand for them.
void ExpectMatches(std::string_view fields, std::string_view melds_text,
                   Fact shape, const std::vector<Target>& targets, int hands) {
  const Room& room = RoomOf(
      Cat(R"({"preset": "shaanxi", "chow": true, "seven_pairs": false, )",
          fields, "}"));
  const KindSet wild = room.rules().wild_tiles;
  const Melds melds = MeldsOf(melds_text);
  const TileBag melded = melds.Tiles();
  std::vector<std::array<std::int8_t, kKinds>> needs;
  for (const Target& target : targets) {
    std::array<std::int8_t, kKinds> counts = {};
    for (const Tile tile : target) ++counts[tile];
    if (wild != 0 || std::ranges::all_of(target, [&](Tile tile) {
          return counts[tile] + melded.Count(tile) <= kCopies;
        })) {
      needs.push_back(counts);
    }
  }
  Random random(1);
  int complete = 0;
  hands = std::max(WithEffort(hands), 8);
  for (int number = 0; number < hands; ++number) {
    Target tiles =
        targets[random.Below(targets.size() / (shape == Fact::kSets ? 20 : 1))];
    for (int change = number % 4; change > 0; --change) {
      const Tile other =
          random.Below(3) == 0 ? kEast + random.Below(7) : random.Below(kKinds);
      tiles[random.Below(tiles.size())] =
          wild != 0 && random.Below(2) == 0 ? std::countr_zero(wild) : other;
    }
    if (number % 8 >= 6) tiles.pop_back();
    TileBag bag;
    for (const Tile tile : tiles) bag.Add(tile);
    if ((bag + melded).size() != std::ssize(tiles) + melded.size()) continue;

    std::array<int, kKinds> held = {};
    for (const Tile tile : tiles) held[tile] += !Contains(wild, tile);
    Distance nearest;
    for (const auto& need : needs) {
      Distance own = {-bag.CountIn(wild), wild};
      for (Tile tile = 0; tile < kKinds; ++tile) {
        if (need[tile] <= held[tile]) continue;
        own = {own.missing + need[tile] - held[tile], own.wanted | Kind(tile)};
      }
      nearest = Nearer(nearest, own);
    }
    nearest.wanted &=
        nearest.missing == 0 ? 0 : ~(bag + melded).AtLeast(kCopies);

    const Hand hand(bag, melds, wild);
    const Distance found =
        shape == Fact::kSets
            ? HandAnalysis(room, hand).Now().sets
            : std::ranges::find(RareShapes(), shape, &RareShape::fact)
                  ->distance(room, hand, Distance::kNever);
    SCOPED_TRACE(Cat(fields, ": ", TilesText(bag), " ", melds_text));
    ASSERT_EQ(found.missing, nearest.missing);
    ASSERT_EQ(KindsText(found.wanted), KindsText(nearest.wanted));
    if (nearest.missing > 0) continue;
    ++complete;
    EXPECT_TRUE(WinsOnDraw(room, bag, melds, wild));
    for (const Tile last : SetBits(bag.kinds() & ~wild)) {
      EXPECT_TRUE(WinsOnOffer(room, bag.Without(last), melds, wild, last));
    }
    Rules rules = room.rules();
    rules.conditions = {{"shape", "", {std::string(WordOf(shape).name)}}};
    EXPECT_TRUE(
        ScoreWin(
            Must(Room::Create(rules)),
            {bag.Without(tiles[0]), melds, wild, tiles[0], {.self_draw = true}})
            .wins);
  }
  EXPECT_GT(complete, 0);
}

void ExpectMatchesWithAndWithoutWilds(std::string_view fields,
                                      std::string_view melds, Fact shape,
                                      const std::vector<Target>& targets,
                                      int hands) {
  ExpectMatches(fields, melds, shape, targets, hands);
  ExpectMatches(Cat(fields, R"(, "wild_tiles": "P")"), melds, shape, targets,
                hands);
}

TEST(RareShapesTest, UnconnectedHandsMatchBruteForce) {
  const auto targets = Lists(14, [](const Target& list, Tile tile) {
    if (list.empty()) return true;
    const Tile last = list.back();
    return tile > last &&
           (tile >= 27 || tile / 9 != last / 9 || tile - last >= 3);
  });
  ExpectMatchesWithAndWithoutWilds(R"("unconnected": true)", "",
                                   Fact::kUnconnected, targets, 100);
}

TEST(RareShapesTest, KnittedHandsMatchBruteForce) {
  std::vector<Target> singles;
  std::vector<Target> straights;
  std::vector<Target> beside_a_meld;
  for (const Target& knit : Knits()) {
    for (const Target& list : Lists(14, [&](const Target& before, Tile tile) {
           return (before.empty() || tile > before.back()) &&
                  (tile >= 27 || std::ranges::count(knit, tile) > 0);
         })) {
      singles.push_back(list);
    }
    AddSetsAndPair(knit, 1, EverySet(false), 0, straights);
    AddSetsAndPair(knit, 0, {}, 0, beside_a_meld);
  }
  const char* fields = R"("knitted": true)";
  ExpectMatchesWithAndWithoutWilds(fields, "", Fact::kKnitted, singles, 300);
  ExpectMatchesWithAndWithoutWilds(fields, "", Fact::kKnittedStraight,
                                   straights, 300);
  for (const char* meld : {"pung 4m", "kong 5p", "chow 1s"}) {
    ExpectMatchesWithAndWithoutWilds(fields, meld, Fact::kKnittedStraight,
                                     beside_a_meld, 100);
  }
}

TEST(RareShapesTest, ListedHandsMatchBruteForce) {
  const auto lists = [](int size) {
    return Lists(size, [](const Target& list, Tile tile) {
      return Contains(KindsOf("258m 258p"), tile) &&
             std::ranges::count(list, tile) < kCopies;
    });
  };
  const char* fields = R"("any_fourteen": "258m 258p")";
  ExpectMatchesWithAndWithoutWilds(fields, "", Fact::kAnyFourteen, lists(14),
                                   200);
  ExpectMatches(fields, "pung 2m, kong 5p", Fact::kAnyFourteen, lists(8), 200);
}

TEST(RareShapesTest, RunsOfHonoursMatchBruteForce) {
  std::vector<Target> targets;
  AddSetsAndPair({}, 2, EverySet(true), 0, targets);
  // The hands are made from the first targets, and these should have honours.
  std::ranges::stable_sort(targets, std::greater(), [](const Target& target) {
    return std::ranges::count_if(target, IsHonour);
  });
  for (const char* melds :
       {"pung 1m, chow 2p", "chow E S N, pung E", "chow C F P, pung W"}) {
    ExpectMatchesWithAndWithoutWilds(R"("honour_runs": true)", melds,
                                     Fact::kSets, targets, 100);
  }
}

}  // namespace
}  // namespace zimo
