#include "logs/unshown_tiles.h"

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/bits.h"
#include "env/scoring/bonus_tiles.h"
#include "env/table/wall_places.h"

namespace zimo {
namespace {

// Bonus tiles differ only in which of the winners they hit. With one winner
// there are two classes, hit and miss, so six tiles have only seven outcomes.
std::vector<KindSet> BonusClasses(const Table& end) {
  const Room& room = end.room();
  std::vector<KindSet> classes = {room.rules().tiles};
  if (room.rules().turn_after_win) {  // Every kind may pay differently.
    classes.clear();
    for (const Tile kind : SetBits(room.rules().tiles)) {
      classes.push_back(Kind(kind));
    }
    return classes;
  }
  const unsigned everyone = (1U << room.players()) - 1;
  for (const Seat winner :
       SetBits(room.Reads(Fact::kHits) ? everyone : end.outcome().winners)) {
    const KindSet lucky = LuckyKinds(room, end.public_state().dealer, winner);
    for (std::size_t i = classes.size(); i-- > 0;) {
      classes.push_back(classes[i] & lucky);
      classes[i] &= ~lucky;
    }
    std::erase(classes, 0);
  }
  return classes;
}

class Search {
 public:
  Search(const Table& end, const WallPlaces& unshown,
         std::span<const Points> scores, const Record& record)
      : room_(end.room()),
        scores_(scores),
        record_(record),
        free_(unshown),
        classes_(BonusClasses(end)) {
    if (room_.rules().lower_jing) {
      const int place = IndicatorPlace(room_, record.deal.jing_roll) - 1;
      if (unshown[place]) lower_place_ = place;
    }
    if (end.outcome().drawn()) return;
    // The set-aside tiles end the wall, even where there are none.
    const std::span<const Tile> bonus = end.bonus_tiles();
    const auto first = static_cast<int>(
        room_.wall_size() -
        (std::to_address(end.set_aside().end()) - bonus.data()));
    for (int place = first; place < first + std::ssize(bonus); ++place) {
      if (unshown[place] && place != lower_place_) {
        bonus_places_.push_back(place);
      }
    }
  }

  const Deal& deal() const { return record_.deal; }

  bool Run() {
    if (lower_place_ == kNoPlace) return TryBonusTiles(0, 0);
    for (const Tile kind : SetBits(room_.rules().tiles)) {
      if (Try(lower_place_, Kind(kind), [&] { return TryBonusTiles(0, 0); })) {
        return true;
      }
    }
    return false;
  }

 private:
  static constexpr int kNoPlace = -1;

  // Their order does not count, so the classes are tried only in rising order.
  bool TryBonusTiles(std::size_t nth, std::size_t lowest_class) {
    if (nth == bonus_places_.size()) {
      return HasScores(PlayRecord(room_, record_), scores_);
    }
    for (std::size_t i = lowest_class; i < classes_.size(); ++i) {
      if (Try(bonus_places_[nth], classes_[i],
              [&] { return TryBonusTiles(nth + 1, i); })) {
        return true;
      }
    }
    return false;
  }

  // Swaps a free tile of one of `kinds` into `place`, and keeps it there while
  // `rest` is tried.
  template <typename Rest>
  bool Try(int place, KindSet kinds, const Rest& rest) {
    auto& wall = record_.deal.wall;
    for (int from = 0; from < room_.wall_size(); ++from) {
      if (!free_[from] || !Contains(kinds, wall[from])) continue;
      std::swap(wall[from], wall[place]);
      free_.reset(place);
      const bool found = rest();
      free_.set(place);
      return found;
    }
    return false;
  }

  const Room& room_;
  std::span<const Points> scores_;
  Record record_;
  WallPlaces free_;
  std::vector<KindSet> classes_;
  int lower_place_ = kNoPlace;
  std::vector<int> bonus_places_;
};

}  // namespace

bool ChooseUnshownTiles(const Table& end, const WallPlaces& unshown,
                        std::span<const Points> scores, Record& record) {
  // Whatever the tiles, what one seat wins another pays. Unsigned numbers may
  // wrap, as those of a wild log would.
  std::uint64_t sum = 0;
  for (const Points points : scores) sum += static_cast<std::uint64_t>(points);
  if (sum != 0) return false;
  Search search(end, unshown, scores, record);
  if (!search.Run()) return false;
  record.deal = search.deal();
  return true;
}

}  // namespace zimo
