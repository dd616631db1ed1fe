// ParseLogText. Reading JSON is most of an audit's time, and a tree with a node
// for each event's fields would triple it.

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "base/json.h"
#include "env/notation.h"
#include "logs/log.h"

namespace zimo {
namespace {

// Nearly every action and tile is spelt as Zimo prints it, and looking those up
// is much quicker than parsing them.
struct Spellings {
  static const Spellings& Get() {
    static const auto* const kSpellings = new Spellings();
    return *kSpellings;
  }

  Spellings() {
    for (int id = 0; id < kMaxActions; ++id) {
      actions[ActionText(Action(id))] = Action(id);
    }
    for (Tile tile = 0; tile < kKinds; ++tile) tiles[TileText(tile)] = tile;
  }

  absl::flat_hash_map<std::string, Action> actions;
  absl::flat_hash_map<std::string, Tile> tiles;
};

// The fields of the event that is being read. Its buffers serve every event.
class EventFields {
 public:
  explicit EventFields(const TileCodes& codes) : codes_(codes) {}

  void Clear() {
    seat_ = tile_ = draw_ = nullptr;
    drawn_ = kNoTile;
    action_.clear();
  }

  bool names_a_seat() const { return !seat_.is_null(); }

  void SetText(std::string_view key, const std::string& text) {
    if (absl::EqualsIgnoreCase(key, "action")) {
      action_ = text;
      return;
    }
    if (text.empty()) return;
    const auto& tiles = Spellings::Get().tiles;
    const auto tile = key == "draw" ? tiles.find(text) : tiles.end();
    if (tile == tiles.end()) return Set(key, text);
    drawn_ = tile->second;
  }

  void Set(std::string_view key, Json value) {
    if (value.is_null()) return;
    if (absl::EqualsIgnoreCase(key, "seat")) {
      seat_ = std::move(value);
    } else if (absl::EqualsIgnoreCase(key, "tile")) {
      tile_ = std::move(value);
    } else if (absl::EqualsIgnoreCase(key, "action")) {
      action_ = PrintJson(value);
    } else if (absl::EqualsIgnoreCase(key, "draw")) {
      draw_ = std::move(value);
    }
  }

  // Protobuf's JSON may leave out a 0, or write one for a field that is not
  // set.
  StatusOr<LogEvent> Event() const {
    const std::int64_t seat =
        names_a_seat() ? ReadLogNumber(seat_).value_or(-1) : 0;
    // The seat beyond the last gets a better message once all have been seen.
    if (seat < 0 || seat > kMaxPlayers) {
      return BadInput("seat: must be from 0 to 3, not ",
                      Quoted(PrintJson(seat_)));
    }
    LogEvent event = {static_cast<Seat>(seat), drawn_};
    if (!draw_.is_null() && (action_.empty() || ReadLogNumber(draw_) != 0)) {
      ZIMO_ASSIGN_OR_RETURN(event.drawn, ReadLogTile(draw_, codes_).In("draw"));
    }
    if (event.is_draw() != action_.empty()) {
      return BadInput("it needs either a draw or an action");
    }
    if (!event.is_draw()) ZIMO_RETURN_IF_ERROR(ReadAction(event));
    return event;
  }

 private:
  // The tile may be the host's number, in the text or in a field of its own.
  Status ReadAction(LogEvent& event) const {
    const auto& actions = Spellings::Get().actions;
    const auto known = actions.find(action_);
    const StatusOr<Action> whole =
        known != actions.end() ? known->second : ParseAction(action_);
    if (whole.ok()) {
      event.action = *whole;
      if (*whole != Action::Win() || tile_.is_null() ||
          ReadLogNumber(tile_) == 0) {
        return Ok();
      }
      ZIMO_ASSIGN_OR_RETURN(event.won_on, ReadLogTile(tile_, codes_));
      return Ok();
    }

    const std::string_view text = Trim(action_);
    const std::string word = Lowercase(text.substr(0, text.find(' ')));
    const Json tile =
        word.size() == text.size() ? tile_ : Json(text.substr(word.size() + 1));
    if (tile.is_null()) return whole.status();
    if (const StatusOr<Action> bare = ParseAction(word); bare.ok()) {
      event.action = *bare;
      ZIMO_ASSIGN_OR_RETURN(event.won_on, ReadLogTile(tile, codes_));
      return Ok();
    }
    const StatusOr<Tile> named = ReadLogTile(tile, codes_);
    if (!named.ok() && (!tile.is_string() || ReadLogNumber(tile))) {
      return named.status();
    }
    if (named.ok() && word == "void" && !IsHonour(*named)) {
      event.action = Action::Void(GroupOf(*named));
      return Ok();
    }
    // What is not a tile may be a suit, or all of a meld.
    ZIMO_ASSIGN_OR_RETURN(
        event.action, ParseAction(Cat(word, " ",
                                      named.ok() ? TileText(*named)
                                                 : tile.get<std::string>())));
    return Ok();
  }

  const TileCodes& codes_;
  Json seat_;
  Json tile_;
  Json draw_;             // Unless it is spelt as Zimo prints it.
  Tile drawn_ = kNoTile;  // If it is.
  std::string action_;
};

// The library calls these as it reads. Returning false refuses the text.
class LogParser {
 public:
  explicit LogParser(const TileCodes& codes) : event_(codes) {}

  LogText& result() { return result_; }

  // NOLINTBEGIN(readability-identifier-naming): the library names them.
  bool null() { return Value(nullptr); }
  bool boolean(bool value) { return Value(value); }
  bool number_integer(Json::number_integer_t value) { return Value(value); }
  bool number_unsigned(Json::number_unsigned_t value) { return Value(value); }
  bool number_float(double value, const std::string&) { return Value(value); }
  bool binary(Json::binary_t&) { return false; }
  bool string(std::string& text) {
    if (events_depth_ != kInEvent) return Value(text);
    event_.SetText(key_, text);
    return true;
  }
  bool key(std::string& name) {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t) { return Open(Json::value_t::object); }
  bool start_array(std::size_t) { return Open(Json::value_t::array); }
  bool end_object() { return Close(); }
  bool end_array() { return Close(); }
  bool parse_error(std::size_t, const std::string&, const Json::exception&) {
    return false;
  }
  // NOLINTEND(readability-identifier-naming)

 private:
  // Depths within `events`. What lies deeper is the server's own.
  static constexpr int kInList = 1;
  static constexpr int kInEvent = 2;

  bool Value(Json value) {
    if (events_depth_ == 0) return Add(std::move(value)) != nullptr;
    if (events_depth_ == kInEvent) event_.Set(key_, std::move(value));
    if (events_depth_ == kInList) AddEvent(BadInput("it must be an object"));
    return true;
  }

  // To the tree. Null if the object already has all the fields that it may.
  Json* Add(Json value) {
    if (open_.empty()) return &(result_.fields = std::move(value));
    Json& parent = *open_.back();
    if (parent.is_array()) return &parent.emplace_back(std::move(value));
    if (parent.size() == kMaxJsonKeys) return nullptr;
    return &(parent[key_] = std::move(value));
  }

  bool Open(Json::value_t type) {
    if (std::ssize(open_) + events_depth_ == kMaxJsonDepth) return false;
    if (events_depth_ > 0) {
      if (++events_depth_ != kInEvent) return true;
      event_.Clear();
      key_.clear();
      return true;
    }
    if (open_.size() == 1 && type == Json::value_t::array &&
        absl::EqualsIgnoreCase(key_, "events")) {
      events_depth_ = kInList;
      result_.events.emplace();
      return true;
    }
    return open_.emplace_back(Add(type)) != nullptr;
  }

  bool Close() {
    if (events_depth_ == 0) {
      open_.pop_back();
    } else if (events_depth_-- == kInEvent) {
      result_.names_a_seat |= event_.names_a_seat();
      AddEvent(event_.Event());
    }
    return true;
  }

  void AddEvent(const StatusOr<LogEvent>& event) {
    if (!result_.events || !result_.bad_event.ok()) return;
    result_.bad_event = event.status();
    if (event.ok()) result_.events->push_back(*event);
  }

  LogText result_;
  std::vector<Json*> open_;  // The tree's open objects and lists.
  int events_depth_ = 0;
  std::string key_;
  EventFields event_;
};

}  // namespace

StatusOr<LogText> ParseLogText(std::string_view text, const TileCodes& codes) {
  LogParser parser(codes);
  if (text.size() <= kMaxJsonBytes &&
      Json::sax_parse(text, &parser, Json::input_format_t::json,
                      /*strict=*/true, /*ignore_comments=*/true)) {
    return std::move(parser.result());
  }
  if (const std::size_t brace = text.find('{');
      brace != 0 && brace != text.npos && ParseJson(text.substr(brace)).ok()) {
    return BadInput(Quoted(text.substr(0, brace)),
                    " comes before the JSON; cut it from each line, as with ",
                    "sed 's/^[^{]*//'");
  }
  // It has the same limits, and says which was broken.
  ZIMO_RETURN_IF_ERROR(ParseJson(text).status());
  return BadInput("not valid JSON");
}

}  // namespace zimo
