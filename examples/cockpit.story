SCRIPT Cockpit LASTS 9 background "#e6eaef";
'Can a pilot in a locked harness reach and see each control? Try --set size=5: kinora check tells what they miss.'
VAR REAL size := 50;
    PERSON pilot; ENVELOPE envelope; SIGHTLINE sight;
    BOX deck, cushion, plinth, backrest, panel, screen, console, roof, post, left_pedal, right_pedal;
    CYLINDER stick; SPHERE knob, throttle, gear, breaker;
    CAMERA eye; TEXT title;

AT 0: eye set position [-3.4, 1.4, -0.45] target [0, 0.8, 0.3] fov 30;
      title set text "Harness locked" pin "top-left" size 0.42;

      deck set size [1.3, 0.04, 1.7] position [0, -0.02, 0.35] color "#aab2bd";
      plinth set size [0.36, 0.28, 0.36] position [0, 0.14, 0.04] color "#3c434d";
      cushion set size [0.48, 0.08, 0.46] position [0, 0.32, 0.07] color "#59636f";
      backrest set size [0.48, 0.72, 0.08] position [0, 0.68, -0.185] color "#59636f";
      panel set size [0.9, 0.36, 0.06] position [0, 0.84, 0.72] rotation TURN([1, 0, 0], 15) color "#3c434d";
      screen set size [0.26, 0.2, 0.01] position [0.08, 0.85, 0.688] rotation TURN([1, 0, 0], 15) color "#0d2433" glow "#1b6f8f";
      console set size [0.16, 0.5, 0.7] position [0.43, 0.25, 0.25] color "#3c434d";
      roof set size [0.6, 0.04, 0.74] position [0.09, 1.5, 0.1] color "#3c434d";
      post set size [0.04, 1.5, 0.04] position [0.37, 0.75, -0.25] color "#3c434d";
      left_pedal set size [0.1, 0.14, 0.02] position [0.11, 0.12, 0.8] rotation TURN([1, 0, 0], 40) color "#d7dbe0";
      right_pedal set size [0.1, 0.14, 0.02] position [-0.11, 0.12, 0.8] rotation TURN([1, 0, 0], 40) color "#d7dbe0";
      stick set from [-0.33, 0, 0.36] to [-0.33, 0.6, 0.36] radius 0.012 color "#d7dbe0";
      knob set radius 0.026 position [-0.33, 0.62, 0.36] color "#20252c";
      throttle set radius 0.026 position [0.41, 0.55, 0.25] color "#f0a020";
      gear set radius 0.018 position [-0.22, 0.88, 0.685] color "#f0a020";
      breaker set radius 0.016 position [-0.1, 1.47, 0.3] color "#e04a3a";

      pilot set sex "male" percentile size suit "coverall" posture "sitting" seat 0.36 restraint "shoulder" highlight TRUE;
      pilot ignores objects [cushion];
      pilot reaches target left_pedal point [0, 0, -0.055] foot "left" LASTS 0;
      pilot reaches target right_pedal point [0, 0, -0.055] foot "right" LASTS 0;
      pilot holds object throttle hand "left" LASTS 0;
      pilot holds object knob LASTS 0;
      envelope set person pilot;
      sight set person pilot target gear;

AT 0.5: pilot looks target gear;
AT 1:   pilot reaches target gear;
AT 2.5: throttle set position [0.41, 0.55, 0.42] LASTS 2;
AT 3:   pilot looks target breaker;
AT 3.3: pilot reaches target breaker straight TRUE LASTS 1.4;
AT 6:   pilot holds object knob LASTS 1.3;
        pilot looks target screen;
