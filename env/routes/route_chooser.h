// Chooses which mixes of traits a RouteBook keeps.

#ifndef ZIMO_ENV_ROUTES_ROUTE_CHOOSER_H_
#define ZIMO_ENV_ROUTES_ROUTE_CHOOSER_H_

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "env/routes/route_book.h"

namespace zimo {

class RouteBook::Chooser {
 public:
  // Routes are judged for each sort of seat with up to `most_melds`.
  Chooser(RouteBook& book, int most_melds);

  // Fills in the book's routes and its plain win. Gives whether any route may
  // be legal.
  bool Choose();

 private:
  struct Candidate {
    Route route;
    std::vector<Verdict> verdicts;  // For each of `seats_`.
  };
  // What a route is kept for. If there are too many, the later ones go.
  enum class Need : std::uint8_t { kShape, kUsualWin, kRareWin, kValue, kNone };

  void TryMixes();
  void Extend(TraitList list);
  void Try(const TraitList& list);
  bool IsWorthExtending(const Candidate& candidate) const;
  bool ChoosePlainWin();
  SmallVector<const Candidate*, kMostTraits> WiderThan(
      const Candidate& candidate) const;
  bool EachTraitMatters(const Candidate& candidate) const;
  Need NeedFor(const Candidate& candidate) const;
  bool Differ(const Candidate& narrow, const Candidate& wide) const;
  void Keep(Route route);

  RouteBook& book_;
  const std::vector<Trait>& traits_;
  // A few sorts of seat stand for all. The first is the usual one.
  std::vector<Facts> seats_;
  std::vector<Candidate> candidates_;  // Those with fewer traits first.
  std::map<std::array<std::uint8_t, kMostTraits + 1>, int> places_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_ROUTES_ROUTE_CHOOSER_H_
