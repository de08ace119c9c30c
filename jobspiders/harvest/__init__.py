"""Running a spider's steps for one board, and keeping the account that its verdict rests on."""
