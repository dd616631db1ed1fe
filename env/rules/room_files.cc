#include "env/rules/room_files.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <string>
#include <string_view>

#include "base/json.h"
#include "base/text.h"
#include "env/rules/rules_json.h"

namespace zimo {
namespace {

struct RoomFile {
  std::string_view name;
  std::string_view text;
};
constexpr auto kRoomFiles = std::to_array<RoomFile>({
#include "rooms/room_files.inc"
});

// Takes a word, a string with its quotes, or a bracket. Empty at the end.
std::string_view TakeToken(std::string_view& text) {
  constexpr std::string_view kBetween = " \n:,";
  const auto skip_to = [&text](std::size_t place) {
    text.remove_prefix(std::min(place, text.size()));
  };
  skip_to(text.find_first_not_of(kBetween));
  while (text.starts_with('#')) {
    skip_to(text.find('\n'));
    skip_to(text.find_first_not_of(kBetween));
  }
  const std::size_t size =
      text.starts_with('"')
          ? text.find('"', 1) + 1
          : std::max<std::size_t>(text.find_first_of(" \n:,{}[]"), 1);
  const std::string_view token = text.substr(0, size);
  skip_to(size);
  return token;
}

// Every plain value is kept as text, which each field can be set from.
Json ReadValue(std::string_view token, std::string_view& text) {
  if (token.starts_with('"')) return token.substr(1, token.size() - 2);
  if (token != "{" && token != "[") return token;
  const bool is_list = token == "[";
  Json json = is_list ? Json::array() : Json::object();
  while (true) {
    token = TakeToken(text);
    if (token.empty() || token == "}" || token == "]") return json;
    if (is_list) {
      json.push_back(ReadValue(token, text));
      continue;
    }
    const Json value = ReadValue(TakeToken(text), text);
    if (value.is_object() && value.contains("name")) {
      json[token].push_back(value);  // Only rows have names.
    } else {
      json[token] = value;
    }
  }
}

// What follows "# KEY:" on a line of the file's heading.
std::string_view Heading(std::string_view text, std::string_view key) {
  const std::string start = Cat("# ", key, ":");
  text.remove_prefix(text.find(start) + start.size());
  return Trim(text.substr(0, text.find('\n')));
}

Preset ReadRoomFile(const RoomFile& file) {
  Preset preset = {file.name,
                   Heading(file.text, "chinese"),
                   Heading(file.text, "summary"),
                   {.preset = std::string(file.name)},
                   {}};
  // An option may list its usual values: "birds 0 2 4 6".
  for (const std::string_view option :
       Split(Heading(file.text, "options"), ',')) {
    const std::vector<std::string_view> words = Split(option, ' ');
    preset.options.push_back(words[0]);
    if (words.size() == 1) continue;
    preset.usual_values[words[0]].assign(words.begin() + 1, words.end());
  }
  std::string_view text = file.text;
  if (const Status read = SetRuleFields(ReadValue("{", text), preset.rules);
      !read.ok()) {
    std::fputs(Cat("rooms/", file.name, ": ", read.message(), "\n").c_str(),
               stderr);
    std::abort();
  }
  return preset;
}

}  // namespace

std::vector<Preset> BuiltInRooms() {
  std::vector<Preset> presets;
  presets.reserve(std::size(kRoomFiles));
  for (const RoomFile& file : kRoomFiles) presets.push_back(ReadRoomFile(file));
  return presets;
}

}  // namespace zimo
