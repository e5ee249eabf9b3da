SCRIPT PendulumWave LASTS 30;
'One subscript, run many times. Each pendulum swings once more in the film than its neighbour.'
VAR REAL count := 15, i;
    CAMERA eye; CYLINDER beam;

AT 0: eye set position [0.5, -0.75, 2.9] target [0, -0.38, 0];
      beam set from [0, 0, -0.8] to [0, 0, 0.8] radius 0.015 color "silver";
      LOOP
        EXIT IF i >= count;
        RUN "pendulum" ARG period := 30 / (16 + i), depth := 0.7 - 1.4 * i / (count - 1), tint := HUE(0.8 * i / count);
        i := i + 1;
      ENDLOOP;

SCRIPT pendulum LASTS 30;
VAR REAL period, depth, length;
    STRING tint;
    ANIREAL angle;
    SPHERE bob; LINE thread;

AT 0: length := 9.81 * (period / (2 * PI)) ^ 2;
      angle := 0.45 * COS(2 * PI * TIME / period);
      bob set radius 0.04 color tint position [length * SIN(angle), -length * COS(angle), depth];
      thread set points [[0, 0, depth], bob.position] opacity 0.5;
