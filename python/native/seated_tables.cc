#include "python/native/seated_tables.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "env/action_check.h"
#include "env/vector/batch_check.h"

namespace zimo {

StatusOr<std::unique_ptr<SeatedTables>> SeatedTables::Create(
    const VectorEnvOptions& options, Agents agents) {
  ZIMO_RETURN_IF_ERROR(CheckOptions(options));
  ZIMO_ASSIGN_OR_RETURN(Room room, Room::Create(options.rooms.front()));
  if (std::ssize(agents) != room.players() ||
      std::ranges::count(agents, nullptr) == 0) {
    return BadInput("these rules have ", room.players(),
                    " seats, and one must be left to the caller");
  }
  return std::unique_ptr<SeatedTables>(
      new SeatedTables(options, std::move(room), std::move(agents)));
}

SeatedTables::SeatedTables(const VectorEnvOptions& options, Room room,
                           Agents agents)
    : room_(std::move(room)),
      agents_(std::move(agents)),
      observation_(options.observation),
      dealing_(options.dealing),
      first_own_seat_(std::ranges::find(agents_, nullptr) - agents_.begin()),
      games_(options.tables,
             {Table(room_, DealHand(room_, dealing_, {})), {}, Random()}),
      pool_(std::min(options.threads, options.tables)) {
  Seed(options.seed);
}

void SeatedTables::Seed(std::uint64_t seed) {
  for (std::uint64_t index = 0; index < games_.size(); ++index) {
    games_[index].next_hand = {seed, index, 0};
    games_[index].random = Random(StreamSeed(seed, index));
  }
}

void SeatedTables::Deal(std::span<const std::uint8_t> chosen,
                        const StepBuffers& out) {
  pool_.Run([&](int worker) {
    const auto [begin, end] = pool_.Share(worker, size());
    for (int index = begin; index < end; ++index) {
      if (chosen[index] == 0) continue;
      Game& game = games_[index];
      do {
        game.table = Table(room_, DealHand(room_, dealing_, game.next_hand,
                                           game.table.outcome().next));
        ++game.next_hand.hand;
        PlayAgents(game);
      } while (game.table.done());
      game.reported = {};
      Describe(index, out);
    }
  });
}

Status SeatedTables::Step(std::span<const std::int32_t> actions, bool forgive,
                          const StepBuffers& out) {
  ZIMO_RETURN_IF_ERROR(CheckActionCount(actions.size(), size()));
  for (int index = 0; index < size(); ++index) {
    if (table(index).done()) continue;
    const std::int32_t id = actions[index];
    ZIMO_RETURN_IF_ERROR(
        AtTable(index, forgive ? CheckActionId(id)
                               : CheckLegal(id, table(index).legal())));
  }
  pool_.Run([&](int worker) {
    const auto [begin, end] = pool_.Share(worker, size());
    for (int index = begin; index < end; ++index) {
      Game& game = games_[index];
      if (!game.table.done()) {
        const ActionSet legal = game.table.legal();
        const Action action(actions[index]);
        game.table.Apply(legal.Has(action) ? action
                                           : legal.Sample(game.random));
        PlayAgents(game);
      }
      for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
        out.rewards[index * kMaxPlayers + seat] =
            static_cast<float>(game.table.scores()[seat] - game.reported[seat]);
      }
      game.reported = game.table.scores();
      Describe(index, out);
    }
  });
  return Ok();
}

void SeatedTables::Observe(int index, Seat seat,
                           std::uint8_t* observation) const {
  const Table& played = table(index);
  if (!played.done() && played.seat_to_act() == seat) {
    EncodeObservation(observation_, played.view(), observation);
  } else if (observation_ == Observation::kPlanes) {
    EncodeObservation(observation_, played.ViewOf(seat), observation);
  } else if (observation_ == Observation::kFeatures) {
    Features& features = *reinterpret_cast<Features*>(observation);
    features = {};
    features.actions.fill(Features::kNoAction);
    EncodePlanes(played.ViewOf(seat), features.planes);
  }
}

void SeatedTables::PlayAgents(Game& game) const {
  while (!game.table.done()) {
    const Agent* agent = agents_[game.table.seat_to_act()].get();
    if (agent == nullptr) return;
    game.table.Apply(agent->Decide(game.table.view(), game.random));
  }
}

void SeatedTables::Describe(int index, const StepBuffers& out) const {
  const Table& played = table(index);
  const std::size_t row = index;
  const Seat seat = played.done() ? first_own_seat_ : played.seat_to_act();
  Observe(index, seat,
          out.observations.data() + row * ObservationBytes(observation_));
  played.legal().WriteMask(&out.masks[row * kActions]);
  out.seats[row] = seat;
  out.dones[row] = played.done();
}

}  // namespace zimo
