#include "web/scene.h"

#include <string>
#include <string_view>

#include "base/json.h"
#include "env/notation.h"
#include "web/tile_lists.h"
#include "web/wall_layout.h"

namespace zimo {
namespace {

Json SideToJson(const Room& room, const Scene& scene, Seat seat) {
  const Scene::Side& side = scene.sides[seat];
  Json discards = Json::array();
  for (const Discard discard : scene.table.rivers[seat]) {
    discards.push_back(TileText(discard.tile()));
  }
  Json json = {{"concealed", side.concealed},
               {"drew", side.drew},
               {"melds", MeldList(room,
                                  side.revealed ? side.revealed->melds
                                                : scene.table.melds[seat],
                                  seat)},
               {"discards", discards},
               {"score", scene.scores ? Json((*scene.scores)[seat]) : Json()}};
  const PublicState& table = scene.table;
  const VoidSuit void_suit =
      side.revealed ? side.revealed->void_suit : table.void_suits[seat];
  if (void_suit.named()) json["void"] = SuitText(void_suit.suit());
  if (table.states[seat] != SeatState::kPlaying) {
    json["state"] = table.states[seat] == SeatState::kBroke ? "broke"
                    : table.IsOut(seat)                     ? "out"
                                                            : "locked";
    json["won_on"] = TileList(table.won_on[seat]);
  }
  const SeatNotes& notes = table.notes[seat];
  if (notes.declared != Declared::kNo) {
    json["declared"] = notes.has_declared() ? "declared" : "declaring";
  }
  if (room.rules().purse > 0) {
    json["purse"] = notes.purse * Points{room.rules().base_points};
  }
  if (room.rules().private_walls) json["wall_left"] = notes.wall_left;
  if (room.rules().ready_face_down && notes.declared > Declared::kAtDeal) {
    json["face_down"] =
        side.revealed ? Json(TileText(side.revealed->face_down)) : Json();
  }
  if (side.revealed) {
    const PrivateState& own = *side.revealed;
    if (room.rules().exchange) {
      json["given"] = Join(own.given, " ", TileText);
      json["received"] = Join(own.received, " ", TileText);
    }
    // The tile just drawn goes last, where a player keeps it.
    json["hand"] =
        TileList(side.drew ? own.tiles.Without(own.drawn) : own.tiles);
    if (side.drew) json["hand"].push_back(TileText(own.drawn));
  }
  return json;
}

Json DiceToJson(const Deal& deal) {
  Json dice = Json::array();
  const auto add = [&dice](std::string_view name, const Roll& roll) {
    if (roll.made()) dice.push_back({{"for", name}, {"pips", roll.dice}});
  };
  add("dealer", deal.dealer_dice);
  add("wall", deal.wall_dice);
  add("wall_again", deal.second_wall_dice);
  add("jing", deal.jing_dice);
  return dice;
}

Json JingToJson(const Room& room, const Scene& scene) {
  const PublicState& table = scene.table;
  Json jing = {{"indicator", TileText(table.indicator)},
               {"second", TileText(room.NextKind(table.indicator))}};
  if (scene.gaps.lower_indicator) {
    jing["lower"] = kUnknownTile;
  } else if (table.lower_indicator != kNoTile) {
    jing["lower"] = TileText(table.lower_indicator);
  }
  return jing;
}

}  // namespace

Scene Scene::AfterDiscard(Tile tile) const {
  Scene after = *this;
  Side& side = after.sides[*turn];
  --side.concealed;
  side.drew = false;
  if (side.revealed) side.revealed->tiles.Remove(tile);
  after.table.rivers.Push(*turn, tile, Discard::kUnknown);
  after.table.offer = {tile, *turn, /*robbing=*/false};
  return after;
}

Scene Scene::BeforeFirstDraw() const {
  Scene before = *this;
  Side& side = before.sides[table.dealer];
  --side.concealed;
  side.drew = false;
  if (side.revealed) side.revealed->tiles.Remove(side.revealed->drawn);
  ++before.table.tiles_left;
  return before;
}

Scene PublicScene(const Table& table) {
  Scene scene;
  scene.table = table.public_state();
  scene.scores = table.scores();
  const Offer offer = scene.table.offer;
  if (!table.done()) {
    scene.turn = offer.tile == kNoTile ? table.seat_to_act() : offer.seat;
  }
  for (Seat seat = 0; seat < table.room().players(); ++seat) {
    const PrivateState& own = table.ViewOf(seat).own();
    scene.sides[seat].concealed = own.tiles.size();
    scene.sides[seat].drew = own.drawn != kNoTile;
  }
  return scene;
}

Scene OpenScene(const Table& table, const LogGaps& gaps) {
  Scene scene = PublicScene(table);
  scene.gaps = gaps;
  if (gaps.HideScores(table)) scene.scores.reset();
  for (Seat seat = 0; seat < table.room().players(); ++seat) {
    scene.Reveal(table.ViewOf(seat));
  }
  return scene;
}

Json SceneToJson(const Room& room, const Deal& deal, const Scene& scene) {
  const PublicState& table = scene.table;
  Json seats = Json::array();
  for (Seat seat = 0; seat < room.players(); ++seat) {
    seats.push_back(SideToJson(room, scene, seat));
  }
  const WallLayout wall = LayOutWall(room, deal, table);
  Json json = {{"dealer", table.dealer},
               {"streak", table.streak},
               {"dealer_followed", table.dealer_followed},
               {"tiles_left", table.tiles_left},
               {"wall", wall.heights},
               {"dice", DiceToJson(deal)},
               {"wild", KindsText(table.wild_kinds)},
               {"always_wild", KindsText(room.rules().wild_tiles)},
               {"seats", seats}};
  if (table.phase == Phase::kExchange) json["exchange_to"] = table.exchange_to;
  if (room.rules().round_winds) json["round_wind"] = WindText(table.round_wind);
  if (scene.turn) json["turn"] = *scene.turn;
  if (table.indicator != kNoTile) json["jing"] = JingToJson(room, scene);
  if (wall.indicator && !scene.gaps.jing_roll) {
    json["jing"]["at"] = {{"side", wall.indicator->side},
                          {"stack", wall.indicator->stack}};
  }
  if (table.offer.tile != kNoTile) {
    json["offer"] = {{"seat", table.offer.seat},
                     {"tile", TileText(table.offer.tile)},
                     {"robbing", table.offer.robbing}};
  }
  return json;
}

}  // namespace zimo
