/* Cleveland's (1979) robust local lines, through points of width 1. R and limma choose the anchors
 * and their windows differently, and each function follows one of them. */
#ifndef DEBENCH_NUMERIC_SMOOTHING_LOWESS_H
#define DEBENCH_NUMERIC_SMOOTHING_LOWESS_H

#include "numeric/smoothing/local_fit.h"

/* Like R's lowess, for points without weights, and with three rounds that discount outliers. */
polyline lowess(arena *memory, scatter_data points);

/* Like limma's weightedLowess, with about 200 anchors. The weights act as frequencies, so a window
 * holds a share `span` of their total. The first fit is followed by `rounds` that discount
 * outliers. */
polyline weighted_lowess(arena *memory, scatter_data points, size_t rounds);

#endif
