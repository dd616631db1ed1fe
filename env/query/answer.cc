#include "env/query/answer.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace zimo {
namespace {

// A snapshot's options for a decision are known to every query, so that a host
// can send one snapshot to all of them. `answered` is in a decision log's
// lines.
constexpr auto kSnapshotFields =
    std::to_array<std::string_view>({"id",
                                     "rules",
                                     "seat",
                                     "dealer",
                                     "streak",
                                     "tiles_left",
                                     "hand",
                                     "drawn",
                                     "seats",
                                     "offer",
                                     "legal",
                                     "indicator",
                                     "lower_indicator",
                                     "indicator_taken",
                                     "jing_roll",
                                     "replacement",
                                     "dealer_followed",
                                     "no_pung",
                                     "no_kong",
                                     "passed_win",
                                     "opening",
                                     "exchange_to",
                                     "given",
                                     "received",
                                     "level",
                                     "seed",
                                     "take_wins",
                                     "answered"});
constexpr auto kSeatFields = std::to_array<std::string_view>(
    {"melds", "discards", "fed_by", "from_draw", "void", "state", "won_on"});
constexpr auto kOfferFields =
    std::to_array<std::string_view>({"seat", "tile", "robbing", "after_kong"});
constexpr auto kHintFields = std::to_array<std::string_view>(
    {"id", "rules", "hand", "melds", "indicator", "void"});
constexpr auto kScoreFields = std::to_array<std::string_view>(
    {"id", "rules", "hand", "melds", "indicator", "void", "tile", "how",
     "with_dealer", "streak", "hits"});
// A record holds its own result, which a replay works out again.
constexpr auto kReplayFields = std::to_array<std::string_view>(
    {"id", "rules", "format_version", "wall", "actions", "dealer", "streak",
     "jing_roll", "exchange_to", "dice", "break", "scores", "next_dealer",
     "next_streak", "wins", "payments", "bonus_tiles", "complete"});

void AddUnknown(const Json& object, std::span<const std::string_view> known,
                std::string_view path, Json& names) {
  if (!object.is_object()) return;
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    if (!value.is_null() && std::ranges::count(known, Lowercase(key)) == 0) {
      names.push_back(Cat(path, key));
    }
  }
}

Json IgnoredFields(const Json& request, RequestKind kind) {
  Json names = Json::array();
  const JsonFields fields(request);
  const Json* seats = fields.Find("seats");
  if (kind == RequestKind::kReplay) {
    AddUnknown(request, kReplayFields, "", names);
  } else if (seats != nullptr && seats->is_array()) {
    AddUnknown(request, kSnapshotFields, "", names);
    for (std::size_t seat = 0; seat < seats->size(); ++seat) {
      AddUnknown((*seats)[seat], kSeatFields, Cat("seats[", seat, "]."), names);
    }
    if (const Json* offer = fields.Find("offer")) {
      AddUnknown(*offer, kOfferFields, "offer.", names);
    }
  } else if (kind == RequestKind::kHint) {
    AddUnknown(request, kHintFields, "", names);
  } else {
    AddUnknown(request, kScoreFields, "", names);
  }
  return names;
}

}  // namespace

Json WithIdOf(const Json& request, const Json& answer) {
  const Json* id = JsonFields(request).Find("id");
  if (id == nullptr) return answer;
  Json tagged = {{"id", *id}};
  tagged.update(answer);
  return tagged;
}

Json AnswerTo(const Json& request, RequestKind kind, const Json& answer) {
  Json tagged = WithIdOf(request, answer);
  const Json ignored = IgnoredFields(request, kind);
  if (!ignored.empty()) tagged["ignored_fields"] = ignored;
  return tagged;
}

Status CheckNothingIgnored(const Json& answer) {
  const auto ignored = answer.find("ignored_fields");
  if (ignored == answer.end()) return Ok();
  const auto quoted = [](const Json& name) {
    return Quoted(name.get_ref<const std::string&>());
  };
  return BadInput(ignored->size() == 1 ? "unknown field " : "unknown fields ",
                  Join(*ignored, ", ", quoted));
}

}  // namespace zimo
