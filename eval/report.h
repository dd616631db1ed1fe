// One self-contained HTML page of how training runs' strength and style grew.

#ifndef ZIMO_EVAL_REPORT_H_
#define ZIMO_EVAL_REPORT_H_

#include <span>
#include <string>

#include "eval/run_history.h"

namespace zimo {

std::string ReportPage(std::span<const RunHistory> runs);

}  // namespace zimo

#endif  // ZIMO_EVAL_REPORT_H_
