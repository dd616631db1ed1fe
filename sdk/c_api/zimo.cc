#include "sdk/c_api/zimo.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "agents/bot/bot.h"
#include "agents/decide_json.h"
#include "base/json.h"
#include "base/version.h"
#include "env/action_check.h"
#include "env/observation/encoder.h"
#include "env/observation/features.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"
#include "env/query/position.h"
#include "env/query/snapshot_json.h"
#include "sdk/c_api/structs.h"

// NOLINTBEGIN(readability-identifier-naming): the header names them.
struct zimo_bot {
  std::shared_ptr<const zimo::Bot> bot;
  bool any_rules;
};

struct zimo_room {
  zimo::Room room;
  zimo::TileCodes codes;
  std::shared_ptr<const zimo::Bot> bot;
};
// NOLINTEND(readability-identifier-naming)

namespace zimo {
namespace {

static_assert(ZIMO_OBSERVATION_BYTES == sizeof(Features) &&
              ZIMO_ACTION_IDS == kActions &&
              ZIMO_MAX_ACTION_IDS == kActionsWithOpening &&
              ZIMO_READY_ACTION_IDS == kMaxActions &&
              ZIMO_TILE_KINDS == kKinds);

// A Status with the C library's finer codes.
struct Result {
  // NOLINTNEXTLINE(google-explicit-constructor): so that a Status can pass up.
  Result(const Status& status) : message(status.message()) {
    if (status.code() == StatusCode::kBadInput) code = ZIMO_BAD_INPUT;
    if (status.code() == StatusCode::kFailure) code = ZIMO_FAILURE;
  }
  Result(zimo_status code, std::string message)
      : code(code), message(std::move(message)) {}

  zimo_status code = ZIMO_OK;
  std::string message;
};

zimo_status Report(zimo_status code, std::string_view message,
                   zimo_error* error) {
  if (error != nullptr) CopyText(message, error->message);
  return code;
}

// Runs the body of an entry point.
template <typename Body>
zimo_status Guarded(zimo_error* error, const Body& body) {
#if defined(__cpp_exceptions)
  try {
#endif
    const Result result = body();
    return Report(result.code, result.message, error);
#if defined(__cpp_exceptions)
  } catch (const std::bad_alloc&) {
    return Report(ZIMO_OUT_OF_MEMORY, "out of memory", error);
  } catch (const std::exception& exception) {
    return Report(ZIMO_FAILURE, exception.what(), error);
  }
#endif
}

Status CheckGiven(std::string_view name, const void* pointer) {
  return pointer != nullptr ? Ok() : BadInput(name, ": is NULL");
}

template <typename Struct>
Status CheckSized(std::string_view name, const Struct* pointer) {
  ZIMO_RETURN_IF_ERROR(CheckGiven(name, pointer));
  if (pointer->size == sizeof(Struct)) return Ok();
  return BadInput(name, ".size: is ", pointer->size, ", not ", sizeof(Struct),
                  "; set it to the struct's sizeof, with the zimo.h of Zimo ",
                  kVersion);
}

Result TooSmall(std::size_t capacity, std::size_t needed) {
  return {ZIMO_BUFFER_TOO_SMALL, Cat("capacity: is ", capacity, ", but ",
                                     needed, " bytes are needed")};
}

Status MakeBot(const BotFile& file, std::uint32_t flags, zimo_bot** out) {
  if (flags > ZIMO_ANY_RULES) return BadInput("flags: ", flags, " is unknown");
  ZIMO_ASSIGN_OR_RETURN(Bot bot, Bot::Create(file));
  *out = new zimo_bot{std::make_shared<Bot>(std::move(bot)), flags != 0};
  return Ok();
}

Result CheckCovered(const zimo_bot& bot, const Rules& rules) {
  if (bot.any_rules) return Ok();
  const Status covered = bot.bot->Covers(rules);
  if (covered.ok()) return Ok();
  return {ZIMO_NOT_COVERED,
          Cat("rules: ", covered.message(), "; adapt it with `zimo train ",
              "--init`, or insist by loading it for any rules")};
}

StatusOr<Position> PositionOf(const zimo_room* room,
                              const zimo_snapshot* snapshot,
                              Question question = Question::kAction) {
  ZIMO_RETURN_IF_ERROR(CheckGiven("room", room));
  const std::optional<zimo_snapshot> widened =
      snapshot == nullptr ? std::nullopt : Widened(snapshot);
  if (widened) snapshot = &*widened;
  ZIMO_RETURN_IF_ERROR(CheckSized("snapshot", snapshot));
  ZIMO_ASSIGN_OR_RETURN(
      const Snapshot read,
      SnapshotFromC(*snapshot, room->room.rules(), room->codes));
  return Position::From(room->room, read, question);
}

StatusOr<const Encoder*> EncoderNamed(const char* name) {
  ZIMO_RETURN_IF_ERROR(CheckGiven("encoder", name));
  return FindEncoder(name).In("encoder");
}

Result Encode(const char* name, const Position& position,
              std::uint8_t* observation, std::size_t capacity) {
  ZIMO_ASSIGN_OR_RETURN(const Encoder* encoder, EncoderNamed(name));
  ZIMO_RETURN_IF_ERROR(CheckGiven("observation", observation));
  if (std::cmp_less(capacity, encoder->bytes)) {
    return TooSmall(capacity, encoder->bytes);
  }
  const SeatView view = position.view();
  if (view.legal().empty()) {
    return BadInput("legal: the seat has the tiles for none of these actions");
  }
  if (view.legal().Has(Action::Win()) && !view.offered() &&
      view.own().drawn == kNoTile) {
    return BadInput("legal: a win needs a drawn or an offered tile");
  }
  encoder->encode(view, observation);
  return Ok();
}

StatusOr<Json> ParseRequest(const char* request) {
  ZIMO_RETURN_IF_ERROR(CheckGiven("request", request));
  return ParseJson({request, strnlen(request, kMaxJsonBytes + 1)});
}

// The caller's room for a JSON answer, which stays empty after an error.
class AnswerBuffer {
 public:
  AnswerBuffer(char* text, std::size_t capacity, std::size_t* length)
      : text_(text), capacity_(capacity), length_(length) {}

  Result Write(const StatusOr<Json>& answer) const {
    if (!answer.ok()) return answer.status();
    if (capacity_ > 0) ZIMO_RETURN_IF_ERROR(CheckGiven("answer", text_));
    const std::string text = PrintJson(*answer);
    if (length_ != nullptr) *length_ = text.size();
    if (text.size() >= capacity_) return TooSmall(capacity_, text.size() + 1);
    CopyText(text, {text_, capacity_});
    return Ok();
  }

  // Comes after reading the request, which may be in the same buffer.
  void Clear() const {
    if (length_ != nullptr) *length_ = 0;
    if (text_ != nullptr && capacity_ > 0) *text_ = '\0';
  }

 private:
  char* text_;
  std::size_t capacity_;
  std::size_t* length_;
};

template <typename Body>
zimo_status AnswerJson(const char* request, const AnswerBuffer& buffer,
                       zimo_error* error, const Body& body) {
  return Guarded(error, [&]() -> Result {
    const StatusOr<Json> json = ParseRequest(request);
    buffer.Clear();
    if (!json.ok()) return json.status();
    return body(*json);
  });
}

}  // namespace

// C linkage ignores the namespace, so these define the header's functions.
extern "C" {

ZIMO_API const char* zimo_version(void) {
  return kVersion.data();  // NOLINT(bugprone-*): it views a whole literal.
}

ZIMO_API zimo_status zimo_bot_load(const void* bytes, size_t size,
                                   uint32_t flags, zimo_bot** bot,
                                   zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_RETURN_IF_ERROR(CheckGiven("bot", static_cast<void*>(bot)));
    *bot = nullptr;
    ZIMO_RETURN_IF_ERROR(CheckGiven("bytes", bytes));
    ZIMO_ASSIGN_OR_RETURN(
        const BotFile file,
        ParseBotFile({static_cast<const char*>(bytes), size}));
    return MakeBot(file, flags, bot);
  });
}

ZIMO_API zimo_status zimo_bot_load_file(const char* path, uint32_t flags,
                                        zimo_bot** bot, zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_RETURN_IF_ERROR(CheckGiven("bot", static_cast<void*>(bot)));
    *bot = nullptr;
    ZIMO_RETURN_IF_ERROR(CheckGiven("path", path));
    ZIMO_ASSIGN_OR_RETURN(const BotFile file, ReadBotFile(path));
    return MakeBot(file, flags, bot);
  });
}

ZIMO_API const char* zimo_bot_checksum(const zimo_bot* bot) {
  // NOLINTNEXTLINE(bugprone-*): it views a whole string.
  return bot == nullptr ? "" : bot->bot->checksum().data();
}

ZIMO_API void zimo_bot_free(zimo_bot* bot) { delete bot; }

ZIMO_API zimo_status zimo_room_create(const zimo_bot* bot, const char* rules,
                                      const int32_t* tile_codes,
                                      zimo_room** room, zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_RETURN_IF_ERROR(CheckGiven("room", static_cast<void*>(room)));
    *room = nullptr;
    ZIMO_RETURN_IF_ERROR(CheckGiven("rules", rules));
    ZIMO_ASSIGN_OR_RETURN(Room parsed, Room::Parse(rules).In("rules"));
    ZIMO_ASSIGN_OR_RETURN(
        const TileCodes codes,
        TileCodes::Create(tile_codes, parsed.rules().tiles).In("tile_codes"));
    if (bot != nullptr) {
      Result covered = CheckCovered(*bot, parsed.rules());
      if (covered.code != ZIMO_OK) return covered;
    }
    Encoders();  // The first call allocates, which zimo_encode must not.
    *room = new zimo_room{std::move(parsed), codes,
                          bot != nullptr ? bot->bot : nullptr};
    return Ok();
  });
}

ZIMO_API void zimo_room_free(zimo_room* room) { delete room; }

ZIMO_API zimo_status zimo_room_describe(const zimo_room* room,
                                        zimo_room_info* info,
                                        zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_RETURN_IF_ERROR(CheckGiven("room", room));
    ZIMO_RETURN_IF_ERROR(CheckSized("info", info));
    *info = ToC(room->room.rules(), room->codes);
    return Ok();
  });
}

ZIMO_API void zimo_snapshot_init(zimo_snapshot* snapshot, size_t size) {
  if (snapshot == nullptr || size < sizeof(snapshot->size)) return;
  std::memset(snapshot, 0, size);
  if (size >= kEarlierSnapshotEnds[0]) {
    zimo_snapshot empty = ToC(Snapshot(), TileCodes());
    for (zimo_seat& seat : empty.seats) {
      for (zimo_meld& meld : seat.melds) meld.fed_by = -1;
    }
    std::memcpy(snapshot, &empty, std::min(size, sizeof(empty)));
  }
  // A wrong size is reported when the snapshot is used.
  snapshot->size = static_cast<std::uint32_t>(size);
}

ZIMO_API zimo_status zimo_decide(const zimo_room* room,
                                 const zimo_snapshot* snapshot,
                                 zimo_decision* decision, zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    constexpr std::size_t kFirstSize = offsetof(zimo_decision, has_points);
    const bool points = decision == nullptr || decision->size != kFirstSize;
    if (points) ZIMO_RETURN_IF_ERROR(CheckSized("decision", decision));
    ZIMO_ASSIGN_OR_RETURN(const Position position, PositionOf(room, snapshot));
    if (room->bot == nullptr) return BadInput("room: was made without a bot");
    const int level = snapshot->level == 0 ? kHighestLevel : snapshot->level;
    if (level < kLowestLevel || level > kHighestLevel) {
      return BadInput("level: must be from 1 to 5, not ", level);
    }
    const bool take_wins =
        snapshot->size >= kEarlierSnapshotEnds[1] && snapshot->take_wins != 0;
    const DecideOptions options = {level, snapshot->seed, points, take_wins};
    zimo_decision answer =
        ToC(Decide(*room->bot, position, options), room->codes);
    answer.size = decision->size;
    std::memcpy(decision, &answer, answer.size);
    return Ok();
  });
}

ZIMO_API zimo_status zimo_hint(const zimo_room* room,
                               const zimo_snapshot* snapshot,
                               zimo_hint_result* hint, zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_RETURN_IF_ERROR(CheckSized("hint", hint));
    ZIMO_ASSIGN_OR_RETURN(const Position position,
                          PositionOf(room, snapshot, Question::kHint));
    *hint = ToC(HintView(position.view()), room->codes);
    return Ok();
  });
}

ZIMO_API zimo_status zimo_score(const zimo_room* room,
                                const zimo_snapshot* snapshot,
                                zimo_score_result* score, zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_RETURN_IF_ERROR(CheckSized("score", score));
    ZIMO_ASSIGN_OR_RETURN(const Position position,
                          PositionOf(room, snapshot, Question::kScore));
    *score = ToC(ScorePosition(position));
    return Ok();
  });
}

ZIMO_API const char* zimo_encoder_name(int32_t index) {
  const char* name = nullptr;
  Guarded(nullptr, [&] {
    static const auto* const kNames = [] {
      auto* names = new std::vector<std::string>;
      for (const Encoder& encoder : Encoders()) {
        names->push_back(ShortName(encoder));
      }
      return names;
    }();
    if (index >= 0 && index < std::ssize(*kNames)) {
      name = (*kNames)[index].c_str();
    }
    return Ok();
  });
  return name;
}

ZIMO_API zimo_status zimo_encoder_describe(const char* encoder,
                                           zimo_encoder_info* info,
                                           zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_RETURN_IF_ERROR(CheckSized("info", info));
    ZIMO_ASSIGN_OR_RETURN(const Encoder* found, EncoderNamed(encoder));
    const std::vector<float>& scales = found->inputs[0].scales;
    if (scales.size() > ZIMO_MAX_CHANNELS) return Failure("too many channels");
    *info = {.size = sizeof(*info),
             .version = found->version,
             .bytes = found->bytes,
             .channels = std::max(static_cast<int>(scales.size()), 1),
             .scales = {1}};
    std::ranges::copy(scales, info->scales);
    return Ok();
  });
}

ZIMO_API zimo_status zimo_encode(const zimo_room* room,
                                 const zimo_snapshot* snapshot,
                                 uint8_t* observation, size_t capacity,
                                 zimo_error* error) {
  return zimo_encode_as(room, "features", snapshot, observation, capacity,
                        error);
}

ZIMO_API zimo_status zimo_encode_as(const zimo_room* room, const char* encoder,
                                    const zimo_snapshot* snapshot,
                                    uint8_t* observation, size_t capacity,
                                    zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_ASSIGN_OR_RETURN(const Position position, PositionOf(room, snapshot));
    return Encode(encoder, position, observation, capacity);
  });
}

ZIMO_API zimo_status zimo_action_from_id(const zimo_room* room, int32_t id,
                                         zimo_action* action,
                                         zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_RETURN_IF_ERROR(CheckGiven("room", room));
    ZIMO_RETURN_IF_ERROR(CheckGiven("action", action));
    ZIMO_RETURN_IF_ERROR(CheckActionId(id, room->room.actions()).In("id"));
    *action = ToC(Action(id), room->codes);
    return Ok();
  });
}

ZIMO_API zimo_status zimo_decide_json(const zimo_bot* bot, const char* request,
                                      char* answer, size_t capacity,
                                      size_t* length, zimo_error* error) {
  const AnswerBuffer buffer(answer, capacity, length);
  return AnswerJson(request, buffer, error, [&](const Json& json) -> Result {
    ZIMO_RETURN_IF_ERROR(CheckGiven("bot", bot));
    ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(json));
    Result covered = CheckCovered(*bot, room.rules());
    if (covered.code != ZIMO_OK) return covered;
    return buffer.Write(AnswerDecide(*bot->bot, room, json));
  });
}

ZIMO_API zimo_status zimo_hint_json(const char* request, char* answer,
                                    size_t capacity, size_t* length,
                                    zimo_error* error) {
  const AnswerBuffer buffer(answer, capacity, length);
  return AnswerJson(request, buffer, error, [&](const Json& json) {
    return buffer.Write(AnswerHint(json));
  });
}

ZIMO_API zimo_status zimo_score_json(const char* request, char* answer,
                                     size_t capacity, size_t* length,
                                     zimo_error* error) {
  const AnswerBuffer buffer(answer, capacity, length);
  return AnswerJson(request, buffer, error, [&](const Json& json) {
    return buffer.Write(AnswerScore(json));
  });
}

ZIMO_API zimo_status zimo_encode_json(const char* request, uint8_t* observation,
                                      size_t capacity, zimo_error* error) {
  return zimo_encode_json_as("features", request, observation, capacity, error);
}

ZIMO_API zimo_status zimo_encode_json_as(const char* encoder,
                                         const char* request,
                                         uint8_t* observation, size_t capacity,
                                         zimo_error* error) {
  return Guarded(error, [&]() -> Result {
    ZIMO_ASSIGN_OR_RETURN(const Json json, ParseRequest(request));
    ZIMO_ASSIGN_OR_RETURN(const Room room, ReadRoom(json));
    ZIMO_ASSIGN_OR_RETURN(const Position position,
                          PositionFromJson(room, json));
    return Encode(encoder, position, observation, capacity);
  });
}

}  // extern "C"
}  // namespace zimo
