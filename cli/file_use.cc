#include "cli/file_use.h"

#include <filesystem>
#include <string_view>
#include <system_error>

#include "absl/strings/str_split.h"
#include "agents/roster.h"
#include "proto/rules_file.h"

namespace zimo {
namespace {

namespace fs = std::filesystem;

using Paths = std::vector<fs::path>;

void AddFileOrFolder(const fs::path& path, Paths& files) {
  files.push_back(path);
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error);
       !error && entry != end(entry); entry.increment(error)) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else {
      files.push_back(entry->path());
    }
  }
}

void AddRun(const fs::path& folder, Paths& files) {
  for (const char* own : {"bot.zimo", "bots", "checkpoints", "config.textproto",
                          "metrics.jsonl"}) {
    AddFileOrFolder(folder / own, files);
  }
}

void AddAgent(const std::string& agent, Paths& files) {
  if (IsExecName(agent)) {
    // Any word of the command may be its program, its script or its model.
    for (const std::string_view word : absl::StrSplit(
             agent.substr(kExecPrefix.size()), absl::ByAnyChar(" \t'\"=;<"))) {
      files.emplace_back(word);
    }
    return;
  }
  const StatusOr<AgentName> name = ParseAgentName(agent);
  if (!name.ok() || name->agent.empty() || IsBuiltInAgent(name->agent)) return;
  files.emplace_back(name->agent);
  AddRun(name->agent, files);
}

Paths InputsOf(const FileUse& use) {
  Paths files;
  for (const std::string& input : use.inputs) {
    AddFileOrFolder(input == "-" ? "/dev/stdin" : input, files);
  }
  for (const std::string& rules : use.rules) {
    if (IsRulesPath(rules)) files.emplace_back(rules);
  }
  for (const std::string& run : use.runs) AddRun(run, files);
  for (const std::string& agent : use.agents) AddAgent(agent, files);
  return files;
}

}  // namespace

Status CheckFileUse(const FileUse& use) {
  std::error_code ignored;
  Paths outputs(use.outputs.begin(), use.outputs.end());
  std::erase(outputs, "-");
  outputs.emplace_back("/dev/stdout");
  // A terminal or a socket is often both, and no harm comes of it.
  std::erase_if(outputs, [&](const fs::path& output) {
    return !fs::is_regular_file(output, ignored);
  });
  if (outputs.empty()) return Ok();
  for (const fs::path& input : InputsOf(use)) {
    for (const fs::path& output : outputs) {
      if (!fs::equivalent(input, output, ignored)) continue;
      return BadInput(
          "will not write to ",
          output == "/dev/stdout" ? "standard output" : output.string(),
          ", as it is an input: ",
          input == "/dev/stdin" ? "standard input" : input.string());
    }
  }
  return Ok();
}

}  // namespace zimo
