#include "env/query/hand_query_json.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "base/json.h"
#include "env/notation.h"
#include "env/query/json_fields.h"
#include "env/query/position.h"
#include "env/query/request.h"
#include "env/query/seat_notes_json.h"
#include "env/query/snapshot_json.h"
#include "env/scoring/win_facts.h"
#include "env/scoring/win_payment.h"
#include "env/view/seat_history.h"

namespace zimo {
namespace {

struct WayWord {
  std::string_view word;
  bool WinWay::* flag;
  bool self_draw = true;
};
constexpr auto kWayWords = std::to_array<WayWord>({
    {"self_draw", &WinWay::self_draw},
    {"replacement", &WinWay::replacement},
    {"sea", &WinWay::sea},
    {"heavenly", &WinWay::heavenly},
    {"earthly", &WinWay::earthly},
    {"last", &WinWay::last},
    {"rob", &WinWay::rob, false},
    {"after_kong", &WinWay::after_kong, false},
    {"last_discard", &WinWay::last_discard, false},
    {"first_turn", &WinWay::first_turn},
    {"first_discard", &WinWay::first_discard, false},
    {"last_copy", &WinWay::last_copy, false},
    {"no_rival_wilds", &WinWay::no_rival_wilds, false},
});

WinWay ReadWay(JsonFields& fields) {
  WinWay way;
  for (const std::string& word : fields.Strings("how")) {
    const auto found =
        std::ranges::find(kWayWords, Lowercase(word), &WayWord::word);
    if (found == kWayWords.end()) {
      fields.Fail("how", Cat("unknown word ", Quoted(word), "; choose from ",
                             Join(kWayWords, ", ", &WayWord::word)));
    } else {
      way.*found->flag = true;
      way.self_draw |= found->self_draw;
    }
  }
  return way;
}

SeatSetting ReadSetting(const Room& room, Tile indicator, JsonFields& fields) {
  SeatSetting setting;
  setting.declared = ReadSeatNotes(fields).declared;
  if (setting.declared != Declared::kNo &&
      room.rules().ready_call == ReadyCall::kNever) {
    fields.Fail("declared", "these rules have no ready call");
  }
  setting.seat_wind = ReadWind(fields, "seat_wind").value_or(setting.seat_wind);
  setting.round_wind = ReadWind(fields, "round_wind").value_or(0);
  setting.streak = fields.Int("streak", 1, kMaxStreak, 1);
  const TileBag discarded = fields.Take(
      "discarded", ParseTileBag(TilesText(ReadTiles(fields, "discarded"))));
  setting.wilds_discarded = discarded.CountIn(room.WildKinds(indicator));
  if (indicator != kNoTile && Contains(room.rules().tiles, indicator)) {
    setting.main_jing_discarded = discarded.Count(indicator);
    setting.second_jing_discarded = discarded.Count(room.NextKind(indicator));
  }
  return setting;
}

struct HandInRoom {
  Room room;
  LoneHand hand;
  Tile winning_tile = kNoTile;  // It is not among the hand's.
};

StatusOr<HandInRoom> ReadHand(const Room& room, const Request& request) {
  JsonFields fields(request.fields);
  LoneHand hand;
  WrittenHand written = ReadWrittenHand(fields);
  for (const Meld& meld : ReadMelds(fields, written.melds)) {
    hand.melds.Add(meld);
  }
  Tile winning_tile = kNoTile;
  if (request.question == Question::kScore) {
    winning_tile = ReadNewestTile(fields, "tile", written);
    const bool whole = std::ssize(written.tiles) == 14 - 3 * hand.melds.size();
    if (written.newest != kNoTile || (whole && winning_tile == kNoTile)) {
      winning_tile = written.tiles.back();
      written.tiles.pop_back();
    }
  }
  hand.tiles = fields.Take("hand", ParseTileBag(TilesText(written.tiles)));
  hand.indicator = ReadTile(fields, "indicator");
  hand.void_suit = ReadVoidSuit(fields);
  hand.setting = ReadSetting(room, hand.indicator, fields);
  ZIMO_RETURN_IF_ERROR(fields.status());
  // With no indicator nothing is wild, so no fifth copy can be counted on.
  return HandInRoom{hand.indicator == kNoTile && room.rules().jing
                        ? room.WithoutJing()
                        : room,
                    hand, winning_tile};
}

StatusOr<Json> HintFor(const Room& room, const Request& request) {
  if (!request.fields.contains("seats")) {
    ZIMO_ASSIGN_OR_RETURN(const HandInRoom asked, ReadHand(room, request));
    ZIMO_ASSIGN_OR_RETURN(const Hint hint, HintHand(asked.room, asked.hand));
    return HintToJson(hint);
  }
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        PositionFromRequest(room, request));
  return HintToJson(HintView(position.view()));
}

// The score, and the working of what one seat would pay for it: the feeder, or
// for a self-draw any other. `payer` has what is known of that seat.
Json PricedScoreToJson(const Room& room, const Win& win, const Score& score,
                       Facts payer, int hits) {
  const Rules& rules = room.rules();
  Working working;
  if (score.wins) {
    working = ValueWorking(rules, score.count);
    Facts facts = score.facts;
    SetWayFacts(win.way, facts);
    SetSeatFacts(win.melds, win.setting, facts);
    facts[Fact::kHits] = hits;
    payer[Fact::kFed] = !win.way.self_draw;
    const auto share =
        ShareOf<Points>(rules, room.rows(), facts, payer, score.value,
                        BonusOf<Points>(rules, hits), &working);
    Amount<Points>(share, &working).Times({"base_points"}, rules.base_points);
  }
  Json json = ScoreToJson(win, score);
  json["working"] = WorkingToJson(working);
  if (score.unmet != nullptr) json["unmet"] = score.unmet->name;
  if (score.is_short) {
    json["counts"] = score.count;
    json["needs"] = std::max(rules.min_value,
                             win.way.self_draw ? 0 : rules.min_claim_value);
  }
  return json;
}

StatusOr<Json> ScoreSnapshot(const Room& room, const Request& request) {
  ZIMO_ASSIGN_OR_RETURN(const Position position,
                        PositionFromRequest(room, request));
  const Score score = ScorePosition(position);
  const Win win = score.wins ? position.view().PendingWin() : Win();
  if (score.wins) {
    ZIMO_RETURN_IF_ERROR(
        CheckReplacement(room.rules(), win, position.view().table().indicator)
            .In("replacement"));
  }
  const SeatView view = position.view();
  const PublicState& table = view.table();
  Facts payer;
  if (view.offered()) {
    const Seat feeder = table.offer.seat;
    SetSeatFacts(table.melds[feeder], SettingOf(room, table, feeder), payer);
  }
  Win placed = win;
  placed.setting = SettingOf(room, table, view.seat());
  return request.Answer(PricedScoreToJson(room, placed, score, payer, 0));
}

// A route on which nothing scores goes by its shape's word.
Json RouteToJson(const Hint::Route& route) {
  const auto label_of = [](const RouteWord& word) {
    return word.label.empty() ? word.name : word.label;
  };
  const std::string shape(WordOf(route.shape).name);
  const bool unnamed = route.words.empty();
  Json json = {
      {"name", unnamed ? shape : Join(route.words, " + ", &RouteWord::name)},
      {"label", unnamed ? shape : Join(route.words, " + ", label_of)},
      {"value", route.value},
      {"shanten", route.best.shanten},
      {"accepts", KindsText(route.best.accepts)},
      {"unseen", route.best.unseen}};
  if (route.calls > 0) json["calls"] = route.calls;
  if (route.best.tile != kNoTile) json["discard"] = TileText(route.best.tile);
  return json;
}

std::string GroupText(const Group& group) {
  std::string text = TileText(group[0]);
  for (int i = 1; i < group.size(); ++i) text += " " + TileText(group[i]);
  return text;
}

}  // namespace

StatusOr<Json> AnswerScore(const Json& request) {
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
  ZIMO_ASSIGN_OR_RETURN(const Request read,
                        ReadRequest(request, Question::kScore, &room.rules()));
  if (read.fields.contains("seats")) return ScoreSnapshot(room, read);
  ZIMO_ASSIGN_OR_RETURN(const HandInRoom asked, ReadHand(room, read));
  LoneHand hand = asked.hand;
  JsonFields fields(read.fields);
  const WinWay way = ReadWay(fields);
  Facts payer;
  payer[Fact::kDealer] = (fields.Flag("with_dealer") || way.first_discard) &&
                         hand.setting.seat_wind != 0 && !way.heavenly;
  hand.setting.fed_by_dealer = payer[Fact::kDealer] != 0 && !way.self_draw;
  // Other rooms charge for the dealer only if they are told `with_dealer`.
  if (way.heavenly && (room.has_rare_rules() || fields.Flag("with_dealer"))) {
    hand.setting.seat_wind = 0;
  }
  const int hits = fields.Int("hits", 0, room.rules().bonus_tiles, 0);
  ZIMO_RETURN_IF_ERROR(fields.status());
  const Win win = {
      hand.tiles,         hand.melds, asked.room.WildKinds(hand.indicator),
      asked.winning_tile, way,        0,
      hand.setting};
  ZIMO_ASSIGN_OR_RETURN(const Score score,
                        ScoreHand(asked.room, hand, win.tile, win.way));
  return read.Answer(PricedScoreToJson(asked.room, win, score, payer, hits));
}

StatusOr<Json> AnswerHint(const Json& request) {
  ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(request));
  ZIMO_ASSIGN_OR_RETURN(const Request read,
                        ReadRequest(request, Question::kHint, &room.rules()));
  ZIMO_ASSIGN_OR_RETURN(const Json hint, HintFor(room, read));
  return read.Answer(hint);
}

Json ScoreToJson(const Win& win, const Score& score) {
  Json items = Json::array();
  for (const auto& [name, label, value] : score.Items()) {
    items.push_back({{"name", name}, {"label", label}, {"value", value}});
  }
  Groups sorted = score.groups;
  std::ranges::stable_sort(sorted, {}, &Group::tile);
  Json groups = Json::array();
  if (score.singles != 0) groups.push_back(KindsText(score.singles));
  for (const Group& group : sorted) groups.push_back(GroupText(group));
  return {{"wins", score.wins},
          {"value", score.value},
          {"items", items},
          {"groups", groups},
          {"wilds_as", Join(WildMeanings(win, score), " ", TileText)}};
}

Json HintToJson(const Hint& hint) {
  Json shapes = Json::object();
  if (hint.sets_shanten) shapes["sets"] = *hint.sets_shanten;
  if (hint.seven_pairs_shanten) {
    shapes["seven_pairs"] = *hint.seven_pairs_shanten;
  }
  for (const auto& [shape, shanten] : hint.rare_shapes) {
    shapes[WordOf(shape).name] = shanten;
  }
  Json waits = Json::array();
  for (const Hint::Wait& wait : hint.waits) {
    waits.push_back({{"tile", TileText(wait.tile)},
                     {"unseen", wait.unseen},
                     {"value", wait.value},
                     {"discard_value", wait.discard_value}});
  }
  Json discards = Json::array();
  for (const Hint::Option& option : hint.discards) {
    discards.push_back({{"tile", TileText(option.tile)},
                        {"shanten", option.shanten},
                        {"accepts", KindsText(option.accepts)},
                        {"unseen", option.unseen}});
  }
  Json routes = Json::array();
  for (const Hint::Route& route : hint.routes) {
    routes.push_back(RouteToJson(route));
  }
  return {{"shanten", hint.shanten},
          {"shanten_by_shape", shapes},
          {"accepts", KindsText(hint.accepts)},
          {"unseen", hint.unseen},
          {"waits", waits},
          {"discards", discards},
          {"routes", routes}};
}

}  // namespace zimo
