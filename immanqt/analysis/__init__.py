"""One module a job: frozen settings in, a frozen result out."""
