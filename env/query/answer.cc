#include "env/query/answer.h"

#include <array>
#include <string>
#include <string_view>

#include "base/json.h"
#include "env/query/field_names.h"

namespace zimo {
namespace {

// A record holds its own result, which a replay works out again.
constexpr auto kReplayFields = std::to_array<std::string_view>(
    {"id", "rules", "format_version", "wall", "actions", "dealer", "streak",
     "jing_roll", "exchange_to", "round_wind", "dice", "break", "scores",
     "next_dealer", "next_streak", "wins", "payments", "bonus_tiles",
     "complete"});

}  // namespace

Json Tagged(const Json& answer, const Json& id, const Json& ignored) {
  Json tagged = Json::object();
  // A list of fields that has to grow copies every value in it.
  tagged.get_ref<Json::object_t&>().reserve(answer.size() + 2);
  if (!id.is_null()) tagged["id"] = id;
  tagged.update(answer);
  if (!ignored.empty()) tagged["ignored_fields"] = ignored;
  return tagged;
}

Json WithIdOf(const Json& request, const Json& answer) {
  const Json* id = JsonFields(request).Find("id");
  return id == nullptr ? answer : Tagged(answer, *id, {});
}

StatusOr<Json> AnswerToRecord(const Json& record, const Json& answer) {
  Json ignored;
  for (const auto& [key, value] : record.items()) {
    if (FindName(key, kReplayFields)) continue;
    ZIMO_RETURN_IF_ERROR(CheckNotMisspelt(record, key, kReplayFields));
    if (!value.is_null()) ignored.push_back(key);
  }
  const Json* id = JsonFields(record).Find("id");
  return Tagged(answer, id == nullptr ? Json() : *id, ignored);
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
