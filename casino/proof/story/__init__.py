"""What "Is it fair?" tells of one deal. Its views are in `casino.history.story`, since they read players' deals."""
