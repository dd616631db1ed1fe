#include "env/query/snapshot_json.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/format_version.h"
#include "base/json.h"
#include "env/notation.h"
#include "env/query/json_fields.h"
#include "env/query/seat_notes_json.h"
#include "env/rules/rules_json.h"

namespace zimo {
namespace {

constexpr std::array<std::string_view, 4> kStateWords = {"playing", "locked",
                                                         "out", "broke"};
constexpr std::array<std::string_view, 2> kOpeningWords = {"exchange", "void"};

ExchangedTiles ReadExchanged(JsonFields& fields, std::string_view name) {
  ExchangedTiles tiles;
  for (const Tile tile : ReadTiles(fields, name)) {
    if (tiles.full()) {
      fields.Fail(name, "has more than three tiles");
      break;
    }
    tiles.push_back(tile);
  }
  return tiles;
}

// A list of optional detail must be absent, or match what it describes.
const Json& Detail(JsonFields& fields, std::string_view name,
                   std::size_t size) {
  const Json& list = fields.List(name);
  if (!list.empty() && list.size() != size) {
    fields.Fail(name, Cat("has ", list.size(), " entries, not ", size));
  }
  return list;
}

StatusOr<Snapshot::Side> ReadSide(const Json& json, int seat, int players) {
  JsonFields fields(json);
  std::vector<Meld> melds = ReadMelds(fields);
  const std::vector<Tile> discards = ReadTiles(fields, "discards");
  const Json& fed_by = Detail(fields, "fed_by", melds.size());
  const Json& from_draw = Detail(fields, "from_draw", discards.size());
  Snapshot::Side side;
  side.void_suit = ReadVoidSuit(fields);
  side.state = static_cast<SeatState>(
      ReadChoice(fields, "state", kStateWords).value_or(0));
  side.won_on = fields.Take(
      "won_on", ParseTileBag(TilesText(ReadTiles(fields, "won_on"))));
  side.notes = ReadSeatNotes(fields);
  ZIMO_RETURN_IF_ERROR(fields.status());
  if (discards.size() > kMaxRiverTiles) {
    return BadInput("discards: one seat cannot have ", discards.size());
  }

  for (std::size_t i = 0; i < melds.size(); ++i) {
    // Null, -1 and the seat itself all mean that no other seat is known.
    if (!fed_by.empty() && !fed_by[i].is_null()) {
      const std::int64_t feeder = AsInteger(fed_by[i]).value_or(players);
      if (feeder < -1 || feeder >= players) {
        return BadInput("fed_by: entries must be seats, or null");
      }
      if (feeder >= 0) melds[i].fed_by = (feeder - seat + players) % players;
    }
    side.melds.push_back(melds[i]);
  }
  for (std::size_t i = 0; i < discards.size(); ++i) {
    Discard::Source source = Discard::kUnknown;
    if (!from_draw.empty() && !from_draw[i].is_null()) {
      if (!from_draw[i].is_boolean()) {
        return BadInput("from_draw: entries must be true, false or null");
      }
      source = from_draw[i] == true ? Discard::kFromDraw : Discard::kFromHand;
    }
    side.discards.push_back({discards[i], source});
  }
  return side;
}

StatusOr<Offer> ReadOffer(const Json& json) {
  JsonFields fields(json);
  const Offer offer = {
      fields.Take("tile", ParseTile(fields.String("tile"))),
      static_cast<Seat>(fields.Int("seat", 0, kMaxPlayers - 1, 0)),
      fields.Flag("robbing"), fields.Flag("after_kong")};
  ZIMO_RETURN_IF_ERROR(fields.status());
  return offer;
}

Json SideToJson(const Snapshot::Side& side, int seat, int players) {
  Json melds = Json::array();
  Json fed_by = Json::array();
  for (const Meld& meld : side.melds) {
    melds.push_back(MeldText(meld));
    fed_by.push_back(meld.fed_by == 0 ? Json()
                                      : Json((seat + meld.fed_by) % players));
  }
  Json from_draw = Json::array();
  for (const Discard discard : side.discards) {
    from_draw.push_back(discard.source() == Discard::kUnknown
                            ? Json()
                            : Json(discard.source() == Discard::kFromDraw));
  }
  const auto text = [](Discard discard) { return TileText(discard.tile()); };
  Json json = {{"melds", melds},
               {"discards", Join(side.discards, " ", text)},
               {"fed_by", fed_by},
               {"from_draw", from_draw}};
  if (side.void_suit.named()) json["void"] = SuitText(side.void_suit.suit());
  if (side.state != SeatState::kPlaying) {
    json["state"] = kStateWords[static_cast<int>(side.state)];
    json["won_on"] = TilesText(side.won_on);
  }
  WriteSeatNotes(side.notes, json);
  return json;
}

// The fields of a Request, as they stand.
StatusOr<Snapshot> ReadFields(const Json& json) {
  JsonFields fields(json);
  Snapshot snapshot;
  snapshot.seat = fields.Int("seat", 0, kMaxPlayers - 1, 0);
  snapshot.dealer = fields.Int("dealer", 0, kMaxPlayers - 1, 0);
  snapshot.streak = fields.Int("streak", 1, kMaxStreak, 1);
  snapshot.tiles_left = fields.Int("tiles_left", 0, kMaxTiles, 0);
  snapshot.jing_roll = fields.Int("jing_roll", 0, 12, 0);
  snapshot.indicator = ReadTile(fields, "indicator");
  snapshot.lower_indicator = ReadTile(fields, "lower_indicator");
  snapshot.after_call = fields.Flag("after_call");
  snapshot.replacement = fields.Flag("replacement");
  snapshot.indicator_taken = fields.Flag("indicator_taken");
  snapshot.dealer_followed = fields.Flag("dealer_followed");
  snapshot.no_pung = ReadKinds(fields, "no_pung");
  snapshot.no_kong = ReadKinds(fields, "no_kong");
  const int passed_win =
      fields.Int("passed_win", 0, std::numeric_limits<int>::max(), 0);
  if (fields.Flag("barred") || passed_win > 0) snapshot.passed_win = passed_win;
  if (const auto opening = ReadChoice(fields, "opening", kOpeningWords)) {
    snapshot.opening = *opening == 0 ? Phase::kExchange : Phase::kVoid;
  }
  snapshot.exchange_to = fields.Int("exchange_to", 0, kMaxPlayers - 1, 0);
  snapshot.given = ReadExchanged(fields, "given");
  snapshot.received = ReadExchanged(fields, "received");
  snapshot.asks_ready = fields.Flag("asks_ready");
  snapshot.face_down = ReadTile(fields, "face_down");
  snapshot.self_draw_only = fields.Flag("self_draw_only");
  snapshot.round_wind = ReadWind(fields, "round_wind").value_or(0);
  if (const Json* offer = fields.Find("offer")) {
    snapshot.offer = fields.Take("offer", ReadOffer(*offer));
  }
  if (fields.Has("legal")) {
    ActionSet& legal = snapshot.legal.emplace();
    for (const std::string& text : fields.Strings("legal")) {
      legal.Add(fields.Take("legal", ParseAction(text)));
    }
  }
  const WrittenHand written = ReadWrittenHand(fields);
  if (!written.melds.empty()) {
    fields.Fail("hand", "has a meld in brackets; a snapshot's go in `seats`");
  }
  snapshot.drawn = ReadNewestTile(fields, "drawn", written);
  const std::vector<Tile>& hand = written.tiles;
  fields.Required("seats");
  const Json& seats = fields.List("seats");
  ZIMO_RETURN_IF_ERROR(fields.status());

  if (hand.size() > kMaxHandTiles) {
    return BadInput("hand: has ", hand.size(), " tiles, but 14 is the most");
  }
  for (const Tile tile : hand) snapshot.hand.push_back(tile);
  if (seats.size() > kMaxPlayers) {
    return BadInput("seats: has ", seats.size(), " entries, but 4 is the most");
  }
  const int players = static_cast<int>(seats.size());
  for (int seat = 0; seat < players; ++seat) {
    ZIMO_ASSIGN_OR_RETURN(
        const Snapshot::Side side,
        ReadSide(seats[seat], seat, players).In(Cat("seats[", seat, "]")));
    snapshot.seats.push_back(side);
  }
  return snapshot;
}

// Format 1 wrote a bar at 0 fan as `passed_win` alone. With no `drawn`, it
// meant a call if the seat had one, and otherwise the hand's last tile.
void UpgradeFormat1(const Json& fields, Snapshot& snapshot) {
  if (fields.contains("passed_win")) {
    snapshot.passed_win = std::max(snapshot.passed_win, 0);
  }
  if (snapshot.drawn != kNoTile || snapshot.offer.tile != kNoTile ||
      snapshot.opening || snapshot.hand.empty()) {
    return;
  }
  snapshot.after_call = HasChowOrPung(snapshot);
  if (!snapshot.after_call) {
    snapshot.drawn = snapshot.hand[snapshot.hand.size() - 1];
  }
}

// Protobuf leaves a zero out, but so does a host that has forgotten the field.
// It is a zero only if the table leaves no tile for the wall.
bool WallIsEmpty(const Rules& rules, const Snapshot& snapshot) {
  // A seat keeps a 14th tile from the sea zone, or if it is out by self-draw.
  int kept = std::max(rules.sea_zone - 1, 0) + rules.dead_stacks;
  for (const Snapshot::Side& side : snapshot.seats) {
    kept += side.state == SeatState::kOut && side.won_on.size() == 0;
  }
  return MostTilesLeft(rules, snapshot) <= kept;
}

StatusOr<Snapshot> ReadSnapshot(const Request& request, const Rules* rules) {
  ZIMO_ASSIGN_OR_RETURN(Snapshot snapshot, ReadFields(request.fields));
  if (!request.fields.contains("tiles_left") &&
      (rules == nullptr || !WallIsEmpty(*rules, snapshot))) {
    return BadInput("tiles_left: is missing");
  }
  if (request.format_version == 1) {
    UpgradeFormat1(request.fields, snapshot);
    return snapshot;
  }
  // No seat feeds a concealed kong, so its `fed_by` is only a list's filler.
  for (Snapshot::Side& side : snapshot.seats) {
    for (Meld& meld : side.melds) {
      if (meld.kind >= MeldKind::kConcealedKong) meld.fed_by = 0;
    }
  }
  return snapshot;
}

}  // namespace

StatusOr<Snapshot> SnapshotFromJson(const Json& json, const Rules* rules) {
  ZIMO_ASSIGN_OR_RETURN(const Request request,
                        ReadRequest(json, Question::kAction, rules));
  return ReadSnapshot(request, rules);
}

StatusOr<Position> PositionFromJson(const Room& room, const Json& json) {
  ZIMO_ASSIGN_OR_RETURN(const Snapshot snapshot,
                        SnapshotFromJson(json, &room.rules()));
  return Position::From(room, snapshot);
}

StatusOr<Position> PositionFromRequest(const Room& room,
                                       const Request& request) {
  ZIMO_ASSIGN_OR_RETURN(const Snapshot snapshot,
                        ReadSnapshot(request, &room.rules()));
  return Position::From(room, snapshot, request.question);
}

Json SnapshotToStoredJson(const Rules& rules, const Snapshot& snapshot) {
  Json json = SnapshotToJson(rules, snapshot);
  json["format_version"] = kSnapshotFormatVersion;
  return json;
}

StatusOr<Snapshot> SnapshotFromStoredJson(const Json& json) {
  ZIMO_RETURN_IF_ERROR(CheckFormatVersion(json, kSnapshotFormatVersion));
  ZIMO_ASSIGN_OR_RETURN(Request request,
                        ReadRequest(json, Question::kAction, nullptr));
  request.format_version =
      JsonFields(json).Int("format_version", 1, kSnapshotFormatVersion, 1);
  return ReadSnapshot(request, nullptr);
}

Json SnapshotToJson(const Rules& rules, const Snapshot& snapshot) {
  Json json = {{"rules", RulesToShortJson(rules)},
               {"seat", snapshot.seat},
               {"dealer", snapshot.dealer},
               {"streak", snapshot.streak},
               {"tiles_left", snapshot.tiles_left},
               {"hand", Join(snapshot.hand, " ", TileText)},
               {"seats", Json::array()}};
  for (int seat = 0; seat < snapshot.seats.size(); ++seat) {
    json["seats"].push_back(
        SideToJson(snapshot.seats[seat], seat, snapshot.seats.size()));
  }
  if (snapshot.drawn != kNoTile) json["drawn"] = TileText(snapshot.drawn);
  if (snapshot.drawn != kNoTile || snapshot.replacement) {
    json["replacement"] = snapshot.replacement;
  }
  if (snapshot.after_call) json["after_call"] = true;
  if (snapshot.offer.tile != kNoTile) {
    json["offer"] = {{"seat", snapshot.offer.seat},
                     {"tile", TileText(snapshot.offer.tile)},
                     {"robbing", snapshot.offer.robbing}};
    if (snapshot.offer.after_kong) json["offer"]["after_kong"] = true;
  }
  if (snapshot.indicator != kNoTile) {
    json["indicator"] = TileText(snapshot.indicator);
    json["indicator_taken"] = snapshot.indicator_taken;
  }
  if (snapshot.jing_roll != 0) json["jing_roll"] = snapshot.jing_roll;
  if (snapshot.lower_indicator != kNoTile) {
    json["lower_indicator"] = TileText(snapshot.lower_indicator);
  }
  json["dealer_followed"] = snapshot.dealer_followed;
  json["no_pung"] = KindsText(snapshot.no_pung);
  json["no_kong"] = KindsText(snapshot.no_kong);
  if (snapshot.passed_win != kNoPassedWin) {
    json["barred"] = true;
    json["passed_win"] = snapshot.passed_win;
  }
  if (snapshot.opening) {
    json["opening"] = kOpeningWords[snapshot.opening == Phase::kVoid];
  }
  if (rules.exchange) {
    json["exchange_to"] = snapshot.exchange_to;
    json["given"] = Join(snapshot.given, " ", TileText);
    json["received"] = Join(snapshot.received, " ", TileText);
  }
  if (snapshot.asks_ready) json["asks_ready"] = true;
  if (snapshot.face_down != kNoTile) {
    json["face_down"] = TileText(snapshot.face_down);
  }
  if (snapshot.self_draw_only) json["self_draw_only"] = true;
  if (rules.round_winds) json["round_wind"] = WindText(snapshot.round_wind);
  if (snapshot.legal) json["legal"] = ActionsToJson(*snapshot.legal);
  return json;
}

}  // namespace zimo
