#include "agents/decide.h"

#include "base/random.h"

namespace zimo {
namespace {

Random StreamFor(const SeatView& view, std::uint64_t seed) {
  const TileBag& tiles = view.tiles();
  return Random(StreamSeed(seed, view.seat(), view.table().tiles_left,
                           view.table().offer.tile, tiles.AtLeast(1),
                           tiles.AtLeast(2), tiles.AtLeast(3)));
}

KindSet DiscardsAllowed(const SeatView& view) {
  return view.hand_is_fixed() && view.own().drawn != kNoTile
             ? Kind(view.own().drawn)
             : view.Discardable(view.tiles());
}

Ranking Rank(const Agent& agent, const SeatView& view, bool points,
             Random& random) {
  return points ? agent.RankWithPoints(view, random) : agent.Rank(view, random);
}

// Many hosts ask "win, kong or pass?" after a draw, and only then for a
// discard. The agent weighs the discards too, and the best stands for the pass.
Ranking RankWithPassAsDiscard(const Agent& agent, const Position& position,
                              bool points, Random& random) {
  const SeatView view = position.view();
  const bool asks_for_discard = view.legal().discards() != 0;
  ActionSet choices =
      ActionSet::Discards(asks_for_discard ? 0 : DiscardsAllowed(view));
  for (const Action action : view.legal()) {
    if (action != Action::Pass()) choices.Add(action);
  }
  const SeatView widened(view.room(), view.table(), view.seat(), view.own(),
                         choices);
  const Ranking all = Rank(agent, widened, points, random);
  Ranking ranking;
  bool passed = false;
  float total = 0;
  for (RankedAction ranked : all) {
    if (!view.legal().Has(ranked.action)) {
      if (passed) continue;
      passed = true;
      ranked.action = Action::Pass();
    }
    ranking.push_back(ranked);
    total += ranked.probability;
  }
  if (!passed) ranking.push_back({Action::Pass(), 0});
  for (RankedAction& ranked : ranking) ranked.probability /= total;
  return ranking;
}

Ranking RankAllowed(const Agent& agent, const Position& position, bool points,
                    Random& random) {
  const SeatView view = position.view();
  const ActionSet playable = view.legal();
  if (playable.empty()) return CertainRanking(*position.allowed().begin(), {});
  const auto only_the_host_allows = [&](Action action) {
    return playable.Has(action) && !position.by_rules().Has(action);
  };
  // No agent can value a win that our rules do not know.
  if (only_the_host_allows(Action::Win())) {
    return CertainRanking(Action::Win(), playable);
  }
  const bool forced = playable.size() == 1;
  if (!view.offered() && only_the_host_allows(Action::Pass())) {
    return forced ? CertainRanking(Action::Pass(), {})
                  : RankWithPassAsDiscard(agent, position, points, random);
  }
  if (!forced) return Rank(agent, view, points, random);
  Ranking ranking = CertainRanking(*playable.begin(), {});
  if (points) agent.AddPoints(view, ranking);
  return ranking;
}

}  // namespace

Decision Decide(const Agent& agent, const Position& position,
                const DecideOptions& options) {
  Random random = StreamFor(position.view(), options.seed);
  const Ranking ranked =
      RankAllowed(LeveledAgent(agent, options.level, options.take_wins),
                  position, options.points, random);
  return {ranked[0].action, ranked, position.rules_disagree()};
}

}  // namespace zimo
