#include "python/native/seated_tables.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "env/action_check.h"
#include "env/vector/batch_check.h"

namespace zimo {
namespace {

void Play(SavedTable& game, Action action) {
  game.play.Answer(action);
  game.history.current().Add(action);
}

}  // namespace

StatusOr<std::unique_ptr<SeatedTables>> SeatedTables::Create(
    const VectorEnvOptions& options, Seating seating) {
  ZIMO_RETURN_IF_ERROR(CheckOptions(options));
  ZIMO_ASSIGN_OR_RETURN(Room room, Room::Create(options.rooms.front()));
  if (std::ssize(seating) != room.players() || seating.front()) {
    return BadInput("these rules have ", room.players(),
                    " seats, and the first must be left to the caller");
  }
  return std::unique_ptr<SeatedTables>(
      new SeatedTables(options, std::move(room), std::move(seating)));
}

SeatedTables::SeatedTables(const VectorEnvOptions& options, Room room,
                           Seating seating)
    : room_(std::move(room)),
      seating_(std::move(seating)),
      observation_(options.observation),
      dealing_(options.dealing),
      pool_(std::min(options.threads, options.tables)) {
  const zimo::Deal deal = DealHand(room_, dealing_, {});
  Game game = {{Table(room_, deal), {}}, {}};
  game.history.current().Restart(deal);
  games_.assign(options.tables, game);
  Seed(options.seed);
}

template <typename Job>
void SeatedTables::ForEachTable(const Job& job) {
  pool_.Run([&](int worker) {
    const auto [begin, end] = pool_.Share(worker, size());
    for (int index = begin; index < end; ++index) job(index, games_[index]);
  });
}

void SeatedTables::Seed(std::uint64_t seed) {
  for (std::uint64_t index = 0; index < games_.size(); ++index) {
    games_[index].play.address = {seed, index, 0};
    games_[index].play.random = Random(StreamSeed(seed, index));
  }
}

Status SeatedTables::Deal(std::span<const std::uint8_t> chosen,
                          Opponents opponents, const StepBuffers& out) {
  ZIMO_RETURN_IF_ERROR(CheckOpponents(opponents));
  std::vector<std::uint8_t> due(chosen.begin(), chosen.end());
  for (int index = 0; index < size(); ++index) {
    if (due[index] != 0 && table(index).done()) games_[index].history.EndHand();
  }
  while (std::ranges::count(due, 0) < size()) {
    ForEachTable([&](int index, Game& game) {
      if (due[index] == 0) return;
      TableInPlay& play = game.play;
      const zimo::Deal deal =
          DealHand(room_, dealing_, play.address, play.table.outcome().next);
      ++play.address.hand;
      play.StartHand(room_, deal);
      game.history.current().Restart(deal);
      PlayAgents(game, opponents);
    });
    ZIMO_RETURN_IF_ERROR(PlayPolicies(opponents));
    ForEachTable([&](int index, const Game& game) {
      if (due[index] == 0 || game.play.table.done()) return;
      due[index] = 0;
      Describe(index, out);
    });
  }
  return Ok();
}

Status SeatedTables::Step(std::span<const std::uint8_t> chosen,
                          std::span<const std::int32_t> actions, bool forgive,
                          Opponents opponents, const StepBuffers& out) {
  ZIMO_RETURN_IF_ERROR(CheckOpponents(opponents));
  ZIMO_RETURN_IF_ERROR(CheckActionCount(actions.size(), size()));
  for (int index = 0; index < size(); ++index) {
    if (chosen[index] == 0 || table(index).done()) continue;
    const std::int32_t id = actions[index];
    ZIMO_RETURN_IF_ERROR(AtTable(
        index, forgive
                   ? CheckActionId(id, room_.actions())
                   : CheckLegal(id, table(index).legal(), room_.actions())));
  }
  ForEachTable([&](int index, Game& game) {
    if (chosen[index] == 0 || game.play.table.done()) return;
    const ActionSet legal = game.play.table.legal();
    const Action action(actions[index]);
    Play(game, legal.Has(action) ? action : legal.Sample(game.play.random));
    PlayAgents(game, opponents);
  });
  ZIMO_RETURN_IF_ERROR(PlayPolicies(opponents));
  ForEachTable([&](int index, Game& game) {
    const Scores& scores = game.play.table.scores();
    for (Seat seat = 0; seat < kMaxPlayers; ++seat) {
      out.rewards[index * kMaxPlayers + seat] =
          static_cast<float>(scores[seat] - game.play.reported[seat]);
    }
    game.play.reported = scores;
    Describe(index, out);
  });
  return Ok();
}

void SeatedTables::Undo(const StepBuffers& out) {
  if (marked_.empty()) return;
  games_ = marked_;
  for (int index = 0; index < size(); ++index) Describe(index, out);
}

void SeatedTables::Observe(int index, Seat seat,
                           std::uint8_t* observation) const {
  const Table& played = table(index);
  if (!played.done() && played.seat_to_act() == seat) {
    EncodeObservation(observation_, played.view(), observation);
  } else if (observation_ == Observation::kFeatures) {
    Features& features = *reinterpret_cast<Features*>(observation);
    features = {};
    features.actions.fill(Features::kNoAction);
    EncodePlanes(played.ViewOf(seat), features.planes);
  } else {
    EncodeObservation(observation_, played.ViewOf(seat), observation);
  }
}

StatusOr<std::string> SeatedTables::RecordOf(int index, WhichHand which) const {
  ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  // A finished hand is still the current one.
  return RecordText(room_, games_[index].history,
                    table(index).done() ? WhichHand::kCurrent : which);
}

std::string SeatedTables::Save(int index) const {
  return SaveTable(games_[index].play, games_[index].history);
}

Status SeatedTables::Load(int index, const std::string& saved,
                          const StepBuffers& out) {
  ZIMO_RETURN_IF_ERROR(CheckTableIndex(index, size()));
  ZIMO_ASSIGN_OR_RETURN(games_[index], LoadTable({&room_, 1}, saved));
  Describe(index, out);
  return Ok();
}

Status SeatedTables::CheckOpponents(Opponents opponents) const {
  for (const std::optional<int> place : seating_) {
    if (place && (*place < 0 || *place >= std::ssize(opponents))) {
      return BadInput("there is no opponent ", *place);
    }
  }
  return Ok();
}

const Player* SeatedTables::OpponentToAct(const Game& game,
                                          Opponents opponents) const {
  if (game.play.table.done()) return nullptr;
  const std::optional<int> place = seating_[game.play.table.seat_to_act()];
  return place ? &opponents[*place] : nullptr;
}

void SeatedTables::PlayAgents(Game& game, Opponents opponents) const {
  while (const Player* opponent = OpponentToAct(game, opponents)) {
    if (opponent->agent == nullptr) return;
    Play(game,
         opponent->agent->Decide(game.play.table.view(), game.play.random));
  }
}

// Asks each policy about all the tables that wait for it, until none waits.
Status SeatedTables::PlayPolicies(Opponents opponents) {
  std::vector<Game*> waiting;
  std::vector<SeatView> views;
  std::vector<TurnPlace> places;
  std::vector<Action> actions;
  for (bool asked = true; std::exchange(asked, false);) {
    for (const Player& opponent : opponents) {
      ZIMO_RETURN_IF_ERROR(opponent.status());
      if (!opponent.policy) continue;
      waiting.clear();
      views.clear();
      places.clear();
      for (int index = 0; index < size(); ++index) {
        Game& game = games_[index];
        if (OpponentToAct(game, opponents) != &opponent) continue;
        waiting.push_back(&game);
        views.push_back(game.play.table.view());
        places.push_back({index, !game.play.HasBeenAsked(views.back().seat())});
      }
      if (waiting.empty()) continue;
      asked = true;
      actions.resize(waiting.size());
      ZIMO_RETURN_IF_ERROR(opponent.policy(views, places, actions));
      for (std::size_t row = 0; row < waiting.size(); ++row) {
        Play(*waiting[row], actions[row]);
      }
      ForEachTable([&](int, Game& game) { PlayAgents(game, opponents); });
    }
  }
  return Ok();
}

void SeatedTables::Describe(int index, const StepBuffers& out) const {
  const Table& played = table(index);
  const std::size_t row = index;
  const Seat seat = played.done() ? 0 : played.seat_to_act();
  Observe(index, seat,
          out.observations.data() + row * ObservationBytes(observation_));
  played.legal().WriteMask(&out.masks[row * room_.actions()], room_.actions());
  out.seats[row] = seat;
  out.dones[row] = played.done();
}

}  // namespace zimo
