#include "env/query/request.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/format_version.h"
#include "base/json.h"
#include "env/query/answer.h"
#include "env/query/field_names.h"
#include "env/query/json_fields.h"
#include "env/query/seat_notes_json.h"
#include "env/query/tile_numbers.h"
#include "env/rules/rare_rules.h"

namespace zimo {
namespace {

enum class Type : std::uint8_t {
  kReadElsewhere,
  kUnused,  // Known to some other reader, and so no misspelling.
  kNumber,  // 0 is a real value.
  kOther,   // 0 is not.
  kChoice,
  kFlag,
  kFlags,
  kTile,
  kTiles,
  kPhrases,  // Melds or actions.
  kSeats,
  kOffer,
};

struct Field {
  std::string_view name;
  Type type;
  int since_format = 1;
  // Only a room with rare rules knows it. In the others, a host may use the
  // name for something of its own.
  bool rare = false;
};

// A snapshot's options for a decision are known to every query, so that a host
// can send one snapshot to all of them. `answered` and `format_version` are in
// a decision log's lines.
constexpr auto kSnapshotFields = std::to_array<Field>({
    {"id", Type::kReadElsewhere},
    {"rules", Type::kReadElsewhere},
    {"seat", Type::kNumber},
    {"dealer", Type::kNumber},
    {"streak", Type::kOther},
    {"tiles_left", Type::kNumber},
    {"hand", Type::kTiles},
    {"drawn", Type::kTile},
    {"after_call", Type::kFlag, 2},
    {"seats", Type::kSeats},
    {"offer", Type::kOffer},
    {"legal", Type::kPhrases},
    {"indicator", Type::kTile},
    {"lower_indicator", Type::kTile},
    {"indicator_taken", Type::kFlag},
    {"jing_roll", Type::kOther},
    {"replacement", Type::kFlag},
    {"dealer_followed", Type::kFlag},
    {"no_pung", Type::kTiles},
    {"no_kong", Type::kTiles},
    {"barred", Type::kFlag, 2},
    {"passed_win", Type::kNumber},
    {"opening", Type::kChoice},
    {"exchange_to", Type::kOther},
    {"given", Type::kTiles},
    {"received", Type::kTiles},
    {"level", Type::kOther},
    {"seed", Type::kNumber},
    {"take_wins", Type::kFlag},
    {"tile_codes", Type::kReadElsewhere},
    {"agent", Type::kUnused},
    {"answered", Type::kReadElsewhere},
    {"format_version", Type::kReadElsewhere},
    {"asks_ready", Type::kFlag, 2, true},
    {"face_down", Type::kTile, 2, true},
    {"self_draw_only", Type::kFlag, 2, true},
    {"round_wind", Type::kTile, 2, true},
});

template <typename Note>
constexpr Type kTypeOf = Type::kTiles;
template <>
constexpr Type kTypeOf<int> = Type::kOther;
template <>
constexpr Type kTypeOf<Declared> = Type::kChoice;

constexpr auto kSeatFields =
    std::to_array<Field>({{"melds", Type::kPhrases},
                          {"discards", Type::kTiles},
                          {"fed_by", Type::kOther},
                          {"from_draw", Type::kFlags},
                          {"void", Type::kChoice},
                          {"state", Type::kChoice},
                          {"won_on", Type::kTiles},
#define ZIMO_NOTE_FIELD(Note, name) {#name, kTypeOf<Note>, 2, true},
                          ZIMO_SEAT_NOTES(ZIMO_NOTE_FIELD)
#undef ZIMO_NOTE_FIELD
    });
constexpr auto kOfferFields = std::to_array<Field>({
    {"seat", Type::kNumber},
    {"tile", Type::kTile},
    {"robbing", Type::kFlag},
    {"after_kong", Type::kFlag},
});
// A hint reads those up to `tile`, and a score all of them.
constexpr auto kHandFields = std::to_array<Field>({
    {"id", Type::kReadElsewhere},
    {"rules", Type::kReadElsewhere},
    {"tile_codes", Type::kReadElsewhere},
    {"seats", Type::kReadElsewhere},
    {"seat", Type::kUnused},
    {"tiles_left", Type::kUnused},
    {"hand", Type::kTiles},
    {"melds", Type::kPhrases},
    {"indicator", Type::kTile},
    {"void", Type::kChoice},
    {"declared", Type::kChoice, 2, true},
    {"seat_wind", Type::kTile, 2, true},
    {"round_wind", Type::kTile, 2, true},
    {"discarded", Type::kTiles, 2, true},
    {"tile", Type::kTile},
    {"how", Type::kOther},
    {"with_dealer", Type::kFlag},
    {"streak", Type::kOther},
    {"hits", Type::kNumber},
});
constexpr std::size_t kHintFields =
    std::ranges::find(kHandFields, "tile", &Field::name) - kHandFields.begin();

// Names that mean something only in another place.
struct Misplaced {
  FieldNames names;
  std::string_view belongs;
};
constexpr auto kOfSeats = std::to_array<std::string_view>(
    {"melds", "discards", "fed_by", "from_draw", "void", "won_on"});
constexpr auto kOfOffer =
    std::to_array<std::string_view>({"robbing", "after_kong"});
constexpr auto kOfHow = std::to_array<std::string_view>(
    {"self_draw", "replacement", "heavenly", "earthly", "rob", "after_kong",
     "last_discard"});
constexpr auto kMisplacedInSnapshot = std::to_array<Misplaced>(
    {{kOfSeats, "in an entry of seats"}, {kOfOffer, "in offer"}});
constexpr auto kMisplacedInScore =
    std::to_array<Misplaced>({{kOfHow, "as a word in how"}});

template <const auto& kFields>
constexpr auto kNamesOf = [] {
  std::array<std::string_view, kFields.size()> names;
  std::ranges::transform(kFields, names.begin(), &Field::name);
  return names;
}();

// The fields of one kind of object.
struct Schema {
  std::span<const Field> fields;
  FieldNames names;
  std::span<const Misplaced> misplaced = {};
};
constexpr Schema kSnapshot = {kSnapshotFields, kNamesOf<kSnapshotFields>,
                              kMisplacedInSnapshot};
constexpr Schema kSeat = {kSeatFields, kNamesOf<kSeatFields>};
constexpr Schema kOffer = {kOfferFields, kNamesOf<kOfferFields>};
constexpr Schema kScore = {kHandFields, kNamesOf<kHandFields>,
                           kMisplacedInScore};
constexpr Schema kHint = {kHandFields, kScore.names.first(kHintFields)};

bool IsZero(const Json& value) { return AsInteger(value) == 0; }

bool IsZero(const Json& object, std::string_view name) {
  const Json* value = JsonFields(object).Find(name);
  return value != nullptr && IsZero(*value);
}

Json PlainFlag(const Json& value) {
  if (value.is_boolean()) return value;
  const std::int64_t number = AsInteger(value).value_or(-1);
  if (number == 1 || value == "true") return true;
  if (number == 0 || value == "false") return false;
  return value;
}

// Protobuf's style is to end the name of an enum's zero in UNSPECIFIED.
bool IsUnspecified(const Json& value) {
  return value.is_string() && Lowercase(value.get_ref<const std::string&>())
                                  .ends_with("unspecified");
}

// Anything but a list is left for its reader to refuse.
template <typename Read>
StatusOr<Json> ReadEach(const Json& list, const Read& read) {
  if (!list.is_array()) return IsZero(list) ? Json() : list;
  Json plain = Json::array();
  plain.get_ref<Json::array_t&>().reserve(list.size());
  for (const Json& item : list) {
    ZIMO_ASSIGN_OR_RETURN(Json one, read(item));
    plain.push_back(std::move(one));
  }
  return plain;
}

class RequestReader {
 public:
  RequestReader(const TileNumbers& numbers, bool reads_rare_fields,
                Request& request)
      : numbers_(numbers),
        reads_rare_fields_(reads_rare_fields),
        request_(request) {}

  // `path` comes before the names of its ignored fields.
  StatusOr<Json> ReadObject(const Json& object, const Schema& schema,
                            std::string_view path) {
    ZIMO_RETURN_IF_ERROR(JsonFields(object).status());
    Json plain = Json::object();
    plain.get_ref<Json::object_t&>().reserve(schema.names.size());
    std::array<const Json*, kSnapshotFields.size()> given = {};
    std::vector<std::string> ignored;
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
      const std::optional<std::size_t> place = Find(key, schema);
      if (!place) ZIMO_RETURN_IF_ERROR(CheckUnknown(object, key, schema));
      if (!place || schema.fields[*place].type == Type::kUnused) {
        const bool unset = place ? IsEmpty(value) : value.is_null();
        if (!unset) ignored.push_back(Cat(path, key));
        continue;
      }
      if (IsEmpty(value)) continue;
      const Field& field = schema.fields[*place];
      ZIMO_ASSIGN_OR_RETURN(Json read, ReadValue(value, field));
      if (read.is_null() && field.type != Type::kReadElsewhere) continue;
      if (const Json* earlier = std::exchange(given[*place], &value)) {
        if (*earlier == value || request_.format_version == 1) continue;
        return BadInput(field.name, ": is given again as ", Quoted(key),
                        ", with another value");
      }
      if (!read.is_null()) plain[field.name] = std::move(read);
    }
    // The request's own fields are listed before those of its parts.
    auto& all = request_.ignored.get_ref<Json::array_t&>();
    all.insert(path.empty() ? all.begin() : all.end(), ignored.begin(),
               ignored.end());
    return plain;
  }

 private:
  // A logged decision was made without the fields that format 1 did not know,
  // which include all those in camelCase.
  std::optional<std::size_t> Find(const std::string& key,
                                  const Schema& schema) const {
    const std::optional<std::size_t> place = FindName(key, schema.names);
    if (place && schema.fields[*place].rare && !reads_rare_fields_) {
      return std::nullopt;
    }
    if (!place || request_.format_version > 1) return place;
    const Field& field = schema.fields[*place];
    const bool known = field.since_format == 1 && Lowercase(key) == field.name;
    return known ? place : std::nullopt;
  }

  Status CheckUnknown(const Json& object, const std::string& key,
                      const Schema& schema) const {
    if (request_.format_version == 1) return Ok();
    for (const auto& [names, belongs] : schema.misplaced) {
      if (!FindName(key, names)) continue;
      const Json& value = object[key];
      if (IsEmpty(value) || PlainFlag(value) == false) return Ok();
      return BadInput("unknown field ", Quoted(key), "; it belongs ", belongs);
    }
    std::vector<std::string_view> names;
    for (const Field& field : schema.fields.first(schema.names.size())) {
      if (reads_rare_fields_ || !field.rare) names.push_back(field.name);
    }
    return CheckNotMisspelt(object, key, names);
  }

  // Null if the field is not set.
  StatusOr<Json> ReadValue(const Json& value, const Field& field) {
    switch (field.type) {
      case Type::kReadElsewhere:
      case Type::kUnused:
        return Json();
      case Type::kNumber:
        return value;
      case Type::kOther:
        return IsZero(value) ? Json() : value;
      case Type::kChoice:
        return IsZero(value) || IsUnspecified(value) ? Json() : value;
      case Type::kFlag:
        return PlainFlag(value);
      case Type::kFlags:
        return ReadEach(value, [](const Json& flag) -> StatusOr<Json> {
          return PlainFlag(flag);
        });
      case Type::kTile:
        return numbers_.SpellOptionalTile(value).In(field.name);
      case Type::kTiles:
        return ReadEach(value,
                        [this](const Json& tile) {
                          return numbers_.SpellTile(tile);
                        })
            .In(field.name);
      case Type::kPhrases:
        return ReadEach(value,
                        [this](const Json& phrase) {
                          return numbers_.SpellPhrase(phrase);
                        })
            .In(field.name);
      case Type::kSeats:
        return ReadSeats(value);
      case Type::kOffer:
        if (IsZero(value)) return Json();
        return ReadObject(value, kOffer, "offer.").In(field.name);
    }
    return Json();
  }

  StatusOr<Json> ReadSeats(const Json& seats) {
    int seat = 0;
    return ReadEach(seats, [&](const Json& side) -> StatusOr<Json> {
      const std::string name = Cat("seats[", seat++, "]");
      if (IsEmpty(side)) return Json::object();
      return ReadObject(side, kSeat, name + ".").In(name);
    });
  }

  const TileNumbers& numbers_;
  bool reads_rare_fields_;
  Request& request_;
};

bool HasDeclaredFaceDown(const Rules* rules, const Json& fields) {
  JsonFields reader(fields);
  const Json& seats = reader.List("seats");
  const int seat = reader.Int("seat", 0, kMaxPlayers - 1, 0);
  if (seat >= std::ssize(seats) ||
      (rules != nullptr && !rules->ready_face_down)) {
    return false;
  }
  JsonFields side(seats[seat]);
  return ReadSeatNotes(side).declared > Declared::kAtDeal;
}

// For a host that numbers one kind 0, a tile field of 0 is that kind wherever
// the kind could be there, and is otherwise not set.
void SettleZeroTiles(const Json& json, Tile zero, const Rules* rules,
                     Json& fields) {
  JsonFields reader(fields);
  const std::vector<Tile> hand = ReadWrittenHand(reader).tiles;
  const bool full = hand.size() % 3 == 2;
  const auto settle = [&](const char* name, bool possible) {
    if (!possible && IsZero(json, name)) fields.erase(name);
  };
  settle("drawn", full && !reader.Flag("after_call") &&
                      std::ranges::count(hand, zero) > 0);
  settle("tile", !full);
  settle("indicator", rules == nullptr || rules->jing);
  settle("round_wind", Contains(kWindKinds, zero));
  settle("seat_wind", Contains(kWindKinds, zero));
  settle("face_down", HasDeclaredFaceDown(rules, fields));
  settle("lower_indicator", rules == nullptr || rules->lower_jing);

  const Json* offer = JsonFields(json).Find("offer");
  if (offer == nullptr || !offer->is_object() || !fields.contains("seats")) {
    return;
  }
  if (!full && !fields.contains("opening") && !reader.Flag("asks_ready")) {
    // Protobuf leaves a zero out, and so may write the whole offer as {}.
    fields["offer"].emplace("tile", TileText(zero));
  } else if (IsZero(*offer, "tile")) {
    fields["offer"].erase("tile");
  }
}

// A server with no offer to make may still write one, full of zeros.
void DropBlankOffer(Json& fields) {
  const auto offer = fields.find("offer");
  if (offer == fields.end()) return;
  const bool blank = std::ranges::all_of(*offer, [](const Json& value) {
    return value == false || AsInteger(value).value_or(1) <= 0;
  });
  if (blank) fields.erase("offer");
}

}  // namespace

Json Request::Answer(const Json& answer) const {
  return Tagged(answer, id, ignored);
}

StatusOr<Request> ReadRequest(const Json& json, Question question,
                              const Rules* rules) {
  const JsonFields fields(json);
  Request request;
  request.question = question;
  if (const Json* id = fields.Find("id")) request.id = *id;
  TileNumbers numbers;
  if (IsLoggedInFormat1(json)) {
    request.format_version = 1;
  } else if (const Json* codes = FindFilled(json, "tile_codes");
             codes != nullptr && !IsZero(*codes)) {
    ZIMO_ASSIGN_OR_RETURN(numbers, TileNumbers::Read(*codes).In("tile_codes"));
  }
  if (fields.Has("answered")) {
    ZIMO_RETURN_IF_ERROR(CheckFormatVersion(json, kSnapshotFormatVersion));
  }

  const Schema* schema = &kSnapshot;
  if (question != Question::kAction && FindFilled(json, "seats") == nullptr) {
    schema = question == Question::kHint ? &kHint : &kScore;
  }
  ZIMO_ASSIGN_OR_RETURN(
      request.fields,
      RequestReader(numbers, rules == nullptr || HasRareRules(*rules), request)
          .ReadObject(json, *schema, ""));
  if (numbers.zero() != kNoTile) {
    SettleZeroTiles(json, numbers.zero(), rules, request.fields);
  }
  DropBlankOffer(request.fields);
  return request;
}

bool IsLoggedInFormat1(const Json& json) {
  const Json* answered = FindFilled(json, "answered");
  if (answered == nullptr || !answered->is_object()) return false;
  const auto version = json.find("format_version");
  return version == json.end() || AsInteger(*version).value_or(1) <= 1;
}

}  // namespace zimo
