# What a function needs in another R process. Serialising it keeps the environments that it closes
# over, but not the global one, nor the attached packages.

is_call_to <- function(code, names) is.symbol(code[[1]]) && as.character(code[[1]]) %in% names

# Goes through code in the order in which it runs. Tells `found` each name that is used before it
# is surely assigned, and the mode in which R would look it up. Returns the names assigned by then.
walk_code <- function(code, assigned, found) {
  if (is.call(code)) {
    return(walk_call(code, assigned, found))
  }
  if (is.symbol(code) && !as.character(code) %in% c("", assigned)) {
    found(as.character(code), "any")
  }
  # As in do.call("helper", arguments).
  if (is_string(code) && nzchar(code) && nchar(code, "bytes") < 256) found(code, "function")
  assigned
}

walk_in_turn <- function(parts, assigned, found) {
  for (i in seq_along(parts)) assigned <- walk_code(parts[[i]], assigned, found)
  assigned
}

walk_assignment <- function(target, value, assigned, found) {
  assigned <- walk_code(value, assigned, found)
  if (!is.call(target)) {
    return(c(assigned, as.character(target)))
  }
  for (name in all.names(target)) found(paste0(name, "<-"), "function")
  walk_code(target, assigned, found)
}

walk_call <- function(code, assigned, found) {
  parts <- as.list(code)[-1]
  if (is.symbol(code[[1]])) {
    found(as.character(code[[1]]), "function")
  } else {
    walk_code(code[[1]], assigned, found)
  }
  if (is_call_to(code, c("<-", "="))) {
    return(walk_assignment(parts[[1]], parts[[2]], assigned, found))
  }
  if (is_call_to(code, c("{", "("))) {
    return(walk_in_turn(parts, assigned, found))
  }
  if (is_call_to(code, "if") && length(parts) == 3) {
    assigned <- walk_code(parts[[1]], assigned, found)
    return(Reduce(intersect, lapply(parts[-1], walk_code, assigned, found)))
  }
  # What any other call assigns may not happen, or may happen elsewhere.
  if (is_call_to(code, "function")) {
    walk_in_turn(c(as.list(parts[[1]]), parts[2]), c(assigned, names(parts[[1]])), found)
  } else if (is_call_to(code, "for")) {
    walk_code(parts[[2]], assigned, found)
    walk_code(parts[[3]], c(assigned, as.character(parts[[1]])), found)
  } else if (is_call_to(code, c("$", "@"))) {
    walk_code(parts[[1]], assigned, found)
  } else if (!is_call_to(code, c("::", ":::"))) {
    lapply(seq_along(parts), function(i) walk_code(parts[[i]], assigned, found))
  }
  assigned
}

# Where R would find the name; NULL if nowhere.
home_of <- function(name, mode, place) {
  while (!identical(place, emptyenv())) {
    # Looking at a missing argument of an enclosing function is an error.
    if (tryCatch(exists(name, place, mode = mode, inherits = FALSE), error = function(e) FALSE)) {
      return(place)
    }
    place <- parent.env(place)
  }
}

is_among <- function(place, places) any(vapply(places, identical, NA, place))

is_of_package <- function(place) {
  isNamespace(place) || identical(place, baseenv()) ||
    grepl("^(package|imports):", environmentName(place))
}

capture_name <- function(name, mode, start, needs) {
  home <- home_of(name, mode, start)
  if (is.null(home)) {
    return()
  }
  if (is_of_package(home)) {
    needs$attached <- union(needs$attached, environmentName(home))
    return()
  }
  if (is_among(home, needs$homes[[name]])) {
    return()
  }
  needs$homes[[name]] <- c(needs$homes[[name]], home)
  value <- tryCatch(if (name == "...") eval(quote(list(...)), home) else get(name, home),
                    error = function(e) NULL)
  if (is_among(home, lapply(seq_along(search()), as.environment))) {
    needs$globals[name] <- list(value)
  }
  if (typeof(value) == "closure") needs$helpers[name] <- list(value)
  needs$contents <- c(needs$contents, name)
  capture_value(value, needs)
}

capture_code <- function(code, place, needs) {
  lines <- deparse(code, control = c("keepInteger", "digits17"))
  needs$contents <- c(needs$contents, lines)
  needs$text <- c(needs$text, lines)
  if (is.environment(place) && isNamespace(topenv(place))) {
    needs$namespaces <- union(needs$namespaces, getNamespaceName(topenv(place)))
  }
  if (!is.environment(place) || is_of_package(place)) {
    return()
  }
  walk_code(code, character(), function(name, mode) {
    capture_name(name, mode, place, needs)
    # An S3 method is never called by its name.
    is_method <- mode == "function" & startsWith(needs$functions, paste0(name, "."))
    for (method in needs$functions[is_method]) capture_name(method, mode, globalenv(), needs)
  })
}

capture_value <- function(value, needs) {
  needs$classes <- union(needs$classes, oldClass(value))
  if (is_string(value)) needs$text <- c(needs$text, value)
  if (typeof(value) == "closure") {
    capture_code(call("function", formals(value), body(value)), environment(value), needs)
  } else if (is_formula(value)) {
    capture_code(as.call(as.list(value)), environment(value), needs)
  } else if (typeof(value) == "list") {
    needs$contents <- c(needs$contents, list(attributes(value)))
    for (item in unclass(value)) capture_value(item, needs)
  } else if (typeof(value) == "environment") {
    names <- if (!identical(value, globalenv()) && !is_of_package(value)) names(value)
    for (name in sort(names, method = "radix")) capture_name(name, "any", value, needs)
  } else {
    needs$contents <- c(needs$contents, list(value))
  }
}

fingerprint_of <- function(contents) {
  path <- tempfile()
  on.exit(unlink(path))
  bytes <- serialize(contents, NULL, version = 2, refhook = function(place) "environment")
  # The header holds R's version.
  writeBin(bytes[-(1:14)], path)
  unname(tools::md5sum(path))
}

matches_in <- function(text, pattern) {
  unique(unlist(regmatches(text, gregexpr(pattern, text, perl = TRUE, useBytes = TRUE))))
}

# The packages whose methods make objects of these classes what they are, as bit64's do.
owners_of <- function(classes) {
  owns <- function(package) {
    methods <- getNamespaceInfo(package, "S3methods")
    any(methods[, 1] %in% c("[", "print") & methods[, 2] %in% classes)
  }
  Filter(owns, setdiff(loadedNamespaces(), "base"))
}

# Gives what the functions within `value` use: the `globals`, the attached `packages`, the other
# `namespaces` and the `session`'s state. The `fingerprint` covers their code, and the values,
# options and environment variables that it names, so it is the same in every session.
# `full_fingerprint` also covers the state that acts on them unnamed. `helpers` are the user's own
# functions that they call, and `named` the packages that their code speaks of.
capture <- function(value) {
  globals <- names(globalenv())
  is_function <- vapply(globals, exists, NA, globalenv(), mode = "function", inherits = FALSE)
  needs <- list2env(list(functions = sort(globals[is_function], method = "radix"), homes = list(),
                         globals = list(), helpers = list(), contents = list(),
                         text = character()))
  capture_value(value, needs)
  named <- settings_named(matches_in(needs$text, "[A-Za-z][\\w.]*"))
  if (length(named) > 0) capture_value(named, needs)
  fingerprint <- fingerprint_of(needs$contents)

  attached <- function() {
    sub("^package:", "", grep("^package:", intersect(rev(search()), needs$attached), value = TRUE))
  }
  namespaces <- c(needs$namespaces, matches_in(needs$text, "[\\w.]+(?=::)"))
  in_effect <- options_in_effect(c(attached(), namespaces))
  loading <- "\\b(library|require|requireNamespace|loadNamespace)\\(\"?\\K[\\w.]+"
  used <- list(helpers = needs$helpers,
               named = unique(c(attached(), namespaces, matches_in(needs$text, loading))))
  needs$contents <- list(fingerprint, general_state())
  capture_value(in_effect, needs)
  list(globals = needs$globals, packages = attached(),
       namespaces = intersect(c(namespaces, owners_of(needs$classes)), loadedNamespaces()),
       session = session_state(names(c(named, in_effect))), fingerprint = fingerprint,
       full_fingerprint = fingerprint_of(needs$contents), helpers = used$helpers,
       named = used$named)
}

# The folders of the packages that pkgload::load_all has loaded, which may not be installed.
packages_in_development <- function() {
  is_in_development <- function(name) exists(".__DEVTOOLS__", asNamespace(name), inherits = FALSE)
  vapply(Filter(is_in_development, loadedNamespaces()), getNamespaceInfo, "", "path")
}
