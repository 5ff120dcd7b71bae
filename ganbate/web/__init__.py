"""What all requests and pages use: errors, middleware, forms, rate limits and template tags."""
