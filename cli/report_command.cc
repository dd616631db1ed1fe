#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/output_file.h"
#include "eval/report.h"

namespace zimo {
namespace {

class ReportCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Texts("runs", folders_, "The folders of one or more training runs");
    flags.Require("runs");
    flags.Text("--out", out_, "The page to write, or - to print it");
    flags.Json(json_);
    flags.Examples("  zimo report runs/ningdu-1 runs/ningdu-2");
  }

  FileUse Files() const override {
    return {.runs = folders_, .outputs = {out_}};
  }

  Status Run(const Flags& flags) override {
    std::vector<RunHistory> runs;
    for (const std::string& folder : folders_) {
      ZIMO_ASSIGN_OR_RETURN(runs.emplace_back(),
                            ReadRunHistory(folder, flags.encoding()));
    }
    ZIMO_RETURN_IF_ERROR(WriteOutputFile(out_, ReportPage(runs)));
    if (IsStandardOutput(out_)) return Ok();
    return PrintLine(json_ ? PrintJson({{"report", out_}})
                           : absl::StrCat("Wrote ", out_));
  }

 private:
  std::vector<std::string> folders_;
  std::string out_ = "report.html";
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeReportCommand() {
  return std::make_unique<ReportCommand>();
}

}  // namespace zimo
